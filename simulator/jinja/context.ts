import type { Dialect } from '../base/dialect'
import type { FileKind } from '../base/files'
import type { Unknown, Value } from '../values/value'

export type Keywords = ReadonlyMap<string, Value>

/** A filter or a test. */
export type Filter = (input: Value, args: Value[], keywords: Keywords, context: TemplateContext) => Value

/** All that a template can reach. */
export interface TemplateContext {
  readonly dialect: Dialect
  /** A variable, already templated. JavaScript's undefined where there is none. May throw AnsibleError. */
  resolve(name: string): Value | undefined
  /**
   * Jinja resolves every name of a frame on entry, so a variable whose own template fails also fails a template that
   * never reaches it. This is called for each such name: it throws what `resolve` would, and otherwise notes no read.
   */
  probe?(name: string): void
  /** Whether the variable's stored value is a template. `{{ name }}` keeps a number or None only where it is not. */
  isTemplated?(name: string): boolean
  /** The tree's own filters and tests, which win over the built-in ones. */
  treeFilter(name: string): Filter | undefined
  treeTest(name: string): Filter | undefined
  /** `lookup()` and `query()`, with `wantlist` and `errors` among the keywords. */
  lookup(name: string, terms: Value[], keywords: Keywords): Value
  /** The source that `include`, `import` or `extends` names. */
  loadTemplate(name: string): string | undefined
  /** For tests such as `exists`, and filters such as `expanduser`, which look at the control host. */
  pathKind(path: string): FileKind | Unknown | undefined
  environment(name: string): string | Unknown | undefined
  /** In [0, 1), and the same in every prediction. */
  random(): number
}
