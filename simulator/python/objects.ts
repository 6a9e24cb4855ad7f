import { Unsupported } from '../base/errors'
import { LazyMapping, PyObject, type Dict, type Value } from '../values'

/** Lazy mappings that a plugin has merged, the winner first. */
export class Layers extends LazyMapping {
  readonly typeName = 'dict'

  constructor(private readonly layers: readonly (Dict | LazyMapping)[]) {
    super()
  }

  get(key: string): Value | undefined {
    for (const layer of this.layers) {
      const value = layer.get(key)
      if (value !== undefined) return value
    }
    return undefined
  }

  has(key: string): boolean {
    return this.layers.some((layer) => layer.has(key))
  }

  keys(): string[] {
    return [...new Set([...this.layers].reverse().flatMap((layer) => [...layer.keys()].map(String)))]
  }
}

/** An object of a plugin's own class, of which a template can only have the text. */
export class PythonObject extends PyObject {
  constructor(
    readonly typeName: string,
    private readonly text: string,
  ) {
    super()
  }

  override repr(): string {
    return this.text
  }

  override attribute(name: string): never {
    throw new Unsupported(`the attribute '${name}' of a plugin's ${this.typeName} object`)
  }
}
