import type { TextEdit } from '../../base/span'
import type { Value } from '../../values'

/** One place that lists hosts in a group: a line of INI, or a key under `hosts:`. */
export interface Listing {
  readonly group: string
  /** As written, with any range and port. */
  readonly pattern: string
  readonly variables: readonly string[]
  /** Repeats the listing, with its variables, once for each pattern. */
  rewrite(patterns: readonly string[]): TextEdit[]
  remove(): TextEdit[]
  set(name: string, value: Value): TextEdit[]
}

/** The edits that one format needs. Offsets are those of a setting's name. */
export interface Editor {
  listingAt(offset: number): Listing | undefined
  replaceValue(offset: number, value: Value): TextEdit[] | undefined
  removeSetting(offset: number): TextEdit[] | undefined
  addGroupVariable(group: string, name: string, value: Value): TextEdit[]
  addHost(group: string, pattern: string): TextEdit[]
  /** Declares a group that is new. */
  addGroup(group: string): TextEdit[]
  /** `isNew` where the child is not declared anywhere yet. */
  addChild(parent: string, child: string, isNew: boolean): TextEdit[]
}
