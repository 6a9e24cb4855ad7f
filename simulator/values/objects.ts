import { PyObject, Tuple, type Value } from './value'

export const tuple = (items: Iterable<Value>): Tuple => {
  const made = new Tuple()
  for (const item of items) made.push(item)
  return made
}

/** A sized collection that is not a list. */
export abstract class PyCollection extends PyObject {
  constructor(readonly items: Value[]) {
    super()
  }

  override iterate(): Value[] {
    return this.items
  }
}

/** Made with `makeSet`, which drops repeats. */
export class PySet extends PyCollection {
  readonly typeName = 'set'
}

/** What a dict's `keys()`, `values()` and `items()` give on Python 3. */
export class DictView extends PyCollection {
  constructor(
    readonly typeName: 'dict_keys' | 'dict_values' | 'dict_items',
    items: Value[],
  ) {
    super(items)
  }
}

export class PyRange extends PyCollection {
  readonly typeName = 'range'
  constructor(
    items: number[],
    private readonly text: string,
  ) {
    super(items)
  }

  override repr(): string {
    return this.text
  }
}

/** An iterator: always true, without a length, and empty once read. `error` is raised after the last item. */
export class PyIterator extends PyObject {
  private position = 0

  constructor(
    readonly typeName: string,
    private readonly items: readonly Value[],
    private readonly origin?: string,
    private error?: unknown,
  ) {
    super()
  }

  next(): Value | undefined {
    if (this.position >= this.items.length) this.finish()
    return this.items[this.position++]
  }

  override iterate(): Value[] {
    const rest = this.items.slice(this.position)
    this.position = this.items.length
    this.finish()
    return rest
  }

  override repr(): string {
    return `<${this.typeName} object ${this.origin ? `${this.origin} ` : ''}at 0x7f0000000000>`
  }

  private finish(): void {
    const { error } = this
    this.error = undefined
    if (error) throw error
  }
}

export class PyFunction extends PyObject {
  readonly typeName = 'builtin_function_or_method'
  constructor(
    private readonly description: string,
    override readonly call: (args: Value[], keywords: ReadonlyMap<string, Value>) => Value,
  ) {
    super()
  }

  override repr(): string {
    return `<${this.description} at 0x7f0000000000>`
  }
}
