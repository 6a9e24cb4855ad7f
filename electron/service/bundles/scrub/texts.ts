import { decodeExactly } from '../../../../simulator/base/exact-text'
import { dirname } from '../../../../simulator/base/paths'
import { escapeRegex } from '../../../../simulator/base/text'
import { isJsonObject, type Json } from '../../../../simulator/recording'
import type { BundledWorkspace } from '../bundle'
import type { CollectedFile } from '../collection'

/**
 * `code` is run, so it changes only where it must. `settings` are this site's own. `other` is whatever else lies in
 * the tree: a README, an example, last month's inventory.
 */
export type Kind = 'code' | 'settings' | 'other'

export interface Text {
  readonly name: string
  readonly kind: Kind
  readonly text: string
}

const VARS_FOLDER = /^(.*)\/(?:group|host)_vars\//
const CODE = /\/(?:roles|playbooks|library|module_utils|\w+_plugins)\/|\.(?:py|j2)$/
const PLAYBOOK_OR_TASKS = /^- +(?:name|hosts|import_\w+|include\w*):/m

export function textOf({ name, part, bytes }: CollectedFile, { playbook }: BundledWorkspace): Text {
  const text = decodeExactly(bytes)
  const [, beside] = VARS_FOLDER.exec(name) ?? []
  if (part !== 'tree' || beside === dirname(playbook)) return { name, text, kind: 'settings' }
  if (beside !== undefined) return { name, text, kind: 'other' }
  const isCode = CODE.test(name) || name === playbook || (/\.ya?ml$/.test(name) && PLAYBOOK_OR_TASKS.test(text))
  return { name, text, kind: isCode ? 'code' : 'other' }
}

/** Plain data with each text in it rewritten, the keys too. */
export function rewriteJson<T>(value: T, rewrite: (text: string) => string): T {
  if (typeof value === 'string') return rewrite(value) as T
  if (Array.isArray(value)) return value.map((entry) => rewriteJson(entry, rewrite)) as T
  if (!isJsonObject(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, entry]) => [rewrite(key), rewriteJson(entry, rewrite)]),
  ) as T
}

/** Each value at any depth, with the key that it or its list stands under. */
export function* entriesIn(value: Json | undefined, key = ''): Iterable<[key: string, value: Json | undefined]> {
  yield [key, value]
  if (Array.isArray(value)) for (const entry of value) yield* entriesIn(entry, key)
  else if (isJsonObject(value)) for (const [name, entry] of Object.entries(value)) yield* entriesIn(entry, name)
}

/** Under these keys stand Phasecast's own words, or Ansible's. */
const STRUCTURE = /^(?:event|format|status|source|origin|outcome|kind|action)$/

/** The words that give data its shape, such as variables' names. To replace one would change what the data means. */
export function structureOf(data: readonly Json[]): string[] {
  const words = new Set<string>()
  for (const [key, value] of entriesIn([...data])) {
    if (!key.includes('.')) words.add(key)
    if (typeof value === 'string' && STRUCTURE.test(key)) words.add(value)
  }
  return [...words]
}

/** A pattern for any of these texts, the longest first. */
export const anyOf = (texts: Iterable<string>): string =>
  [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .map(escapeRegex)
    .join('|') || '(?!)'
