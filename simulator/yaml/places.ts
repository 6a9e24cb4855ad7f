import type { Span } from '../base/span'
import type { Value } from '../values/value'
import type { Source } from './source'

/** Where one entry of a mapping, or one item of a list, is written. */
export interface Entry {
  /** The index, in a list. */
  readonly key: Value
  readonly value: Value
  readonly start: number
  readonly keyEnd: number
  /** An empty value starts and ends just after its colon or dash. */
  readonly valueStart: number
  readonly end: number
}

/** Where a mapping or a list is written. */
export interface Layout {
  readonly source: Source
  readonly start: number
  readonly end: number
  readonly flow: boolean
  /** As written: a repeated key is here twice. */
  readonly entries: readonly Entry[]
  /** The mappings that `<<` merges in. A later one wins. */
  readonly merged?: readonly Value[]
  byKey?: Map<Value, Entry>
}

const layouts = new WeakMap<object, Layout>()

export const setLayout = (container: object, layout: Layout): void => void layouts.set(container, layout)

export const layoutOf = (container: Value | undefined): Layout | undefined =>
  typeof container === 'object' && container !== null ? layouts.get(container) : undefined

/** Where a loaded mapping or list is. It starts at the line and column that Ansible reports. */
export function spanOf(container: Value | undefined): Span | undefined {
  const layout = layoutOf(container)
  return layout?.source.span(layout.start, layout.end)
}

/** The entry that gives the key its value: the last of that name, or else a merged one. */
export function entryOf(container: Value | undefined, key: Value): Entry | undefined {
  const layout = layoutOf(container)
  if (!layout) return undefined
  layout.byKey ??= new Map(layout.entries.map((entry) => [entry.key, entry]))
  return layout.byKey.get(key) ?? layout.merged?.map((other) => entryOf(other, key)).findLast(Boolean)
}

/** From an entry's key to the end of its value, or the whole of a list's item. */
export function entrySpan(container: Value | undefined, keyOrIndex: Value): Span | undefined {
  const entry = entryOf(container, keyOrIndex)
  return entry && layoutOf(container)?.source.span(entry.start, entry.end)
}
