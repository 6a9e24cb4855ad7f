import type { Span } from '../base/span'
import type { Setting } from '../inventory/model'
import { isTemplate } from '../jinja'
import { isDict, LazyMapping, PyObject, UnsafeText, type Dict, type Value } from '../values/value'
import { entrySpan, VaultText } from '../yaml'
import type { Definition, DefinitionKind } from './reads'

export type Layer = ReadonlyMap<string, Definition>

const templated = new WeakMap<object, boolean>()

/** Whether templating could change the value. */
export function needsTemplating(value: Value): boolean {
  if (typeof value === 'string') return isTemplate(value)
  if (value instanceof PyObject) return value instanceof UnsafeText || value instanceof VaultText
  if (!Array.isArray(value) && !isDict(value)) return false
  let found = templated.get(value)
  if (found === undefined) {
    found = (Array.isArray(value) ? value : [...value.values()]).some(needsTemplating)
    templated.set(value, found)
  }
  return found
}

/** An entry of a YAML mapping. Most are never read, so the place is looked up only when asked for. */
class WrittenDefinition implements Definition {
  readonly final: boolean

  constructor(
    readonly name: string,
    readonly kind: DefinitionKind,
    readonly value: Value,
    private readonly mapping: Dict,
  ) {
    this.final = !needsTemplating(value)
  }

  get span(): Span | undefined {
    return entrySpan(this.mapping, this.name)
  }
}

const written = new WeakMap<Dict, Map<string, Definition>>()

/** The same Definition each time, since evaluations are remembered by it. */
export function definitionIn(source: Dict, name: string, kind: DefinitionKind): Definition | undefined {
  const value = source.get(name)
  if (value === undefined) return undefined
  let known = written.get(source)
  if (!known) written.set(source, (known = new Map()))
  let definition = known.get(name)
  if (!definition) known.set(name, (definition = new WrittenDefinition(name, kind, value, source)))
  return definition
}

/** Has `definitionIn` give these for a mapping that the run made, and not the mapping's own bare entries. */
export function dictOfDefinitions(definitions: Layer): Dict {
  const source: Dict = new Map([...definitions].map(([name, { value }]) => [name, value]))
  written.set(source, new Map(definitions))
  return source
}

export function firstDefinition(sources: readonly Dict[], name: string, kind: DefinitionKind): Definition | undefined {
  for (const source of sources) {
    const definition = definitionIn(source, name, kind)
    if (definition) return definition
  }
  return undefined
}

const bySetting = new WeakMap<Setting, Definition>()

export function definitionOf(setting: Setting): Definition {
  let definition = bySetting.get(setting)
  if (!definition) {
    const { name, value, span } = setting
    const kind = setting.owner.kind === 'extra' ? 'extra' : 'inventory'
    bySetting.set(setting, (definition = { name, kind, value, final: !needsTemplating(value), span, setting }))
  }
  return definition
}

export const layerOf = (definitions: readonly Definition[]): Map<string, Definition> =>
  new Map(definitions.map((definition) => [definition.name, definition]))

export const magic = (name: string, value: Value): Definition => ({ name, kind: 'magic', value, final: true })

/** A LazyMapping from plain functions. */
export class MappingView extends LazyMapping {
  constructor(
    readonly typeName: string,
    readonly get: (key: string) => Value | undefined,
    readonly has: (key: string) => boolean,
    readonly keys: () => readonly string[],
  ) {
    super()
  }
}
