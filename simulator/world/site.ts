import { decodeDocument } from '../base/decode'
import { InputError, LimitError } from '../base/errors'
import { whatBinaryIs } from '../base/file-kinds'
import type { Files } from '../base/files'
import { LOCALHOST_NAMES } from '../engine/live-inventory'
import type { Read } from '../engine/reads'
import { findYamlMisreadings } from '../inventory'
import { isDict, pyStr, type Dict, type Value } from '../values'
import { entrySpan, loadYaml, NOT_PLAIN } from '../yaml'
import { ImageList, PackageList } from './mirror'

/** What the user states about the site. It outranks both recordings and the model. */
export interface Site {
  /** Ansible facts, and those of `SITE_KEYS`. */
  statedFacts(host: string): Dict
  /** The statement of one fact, with its place in its file. */
  statement(host: string, name: string): Read | undefined
  readonly images?: ImageList
  readonly packages?: PackageList
}

export interface SitePaths {
  /** A later file wins. */
  readonly facts?: readonly string[]
  readonly images?: string
  readonly packages?: string
}

/** What can be stated of a host beside its Ansible facts. docs/site.md says what each means. */
export const SITE_KEYS: readonly string[] =
  `resolves_to unreachable dns services docker_info volume_groups registries repositories
  programs python_modules ansible_release cloud_public_ip cloud_public_hostname`.split(/\s+/)

/** Signs of a file that holds facts in one of Ansible's own forms, or of a survey. */
const NEEDS_IMPORT = /\| SUCCESS =>|^\s*ok: \[|^\{\s*"ansible_facts":|"phasecast_survey":/m

const PASTED = /^(curly-quotes|invisible-character|look-alike-character)$/

const MAX_FILE_BYTES = 128 * 2 ** 20

/** Facts that Ansible gives as numbers. As text they would fail a comparison that the real run passes. */
const NUMERIC = /^(ansible_(\w+_mb|processor_(cores|count|vcpus))|size_(available|total))$/

export function readSite(files: Files, paths: SitePaths): Site {
  const tables = (paths.facts ?? []).map((path) => readFacts(readText(files, path, 'facts file'), path))
  /** Lowest first. */
  const layersOf = (host: string): Dict[] =>
    (LOCALHOST_NAMES.has(host) ? ['*', 'localhost', host] : ['*', host]).flatMap((key) =>
      tables.map((table) => table.get(key)).filter(isDict),
    )
  return {
    statedFacts: (host) => new Map(layersOf(host).flatMap((layer) => [...layer])),
    statement(host, name) {
      const layer = layersOf(host).findLast((facts) => facts.has(name))
      if (!layer) return undefined
      const [value, span] = [layer.get(name) ?? null, entrySpan(layer, name)]
      return { name, host, definition: { name, kind: 'fact', value, final: true, span, source: 'computed' }, reads: [] }
    },
    images: paths.images === undefined ? undefined : new ImageList(readText(files, paths.images, 'list of images')),
    packages:
      paths.packages === undefined ? undefined : new PackageList(readText(files, paths.packages, 'list of packages')),
  }
}

/** The use of one of the mirror's lists. */
export const evidence = (name: 'images' | 'packages', value: Value): Read => ({
  name,
  definition: { name, kind: 'evidence', value, final: true, source: 'computed' },
  reads: [],
})

export function readText(files: Files, path: string, what: string): string {
  if (files.size(path) > MAX_FILE_BYTES) throw new LimitError(`The ${what} ${path} is larger than 128 MB.`)
  const bytes = files.read(path)
  if (!bytes) throw new InputError(`The ${what} ${path} does not exist.`)
  const text = decodeDocument(bytes)
  const kind = whatBinaryIs(bytes) ?? (text.includes('\0') ? 'not UTF-8 text' : undefined)
  if (kind) throw new InputError(`The ${what} ${path} is ${kind}.`, { file: path, line: 1, column: 1 })
  return text
}

/** No error has a repair, whose offsets would not fit a file with a byte-order mark or in UTF-16. */
function loadFacts(text: string, path: string): Value {
  try {
    // JSON may be indented with tabs, which YAML refuses.
    const table = loadYaml(/^\s*\{/.test(text) ? text.replaceAll('\t', ' ') : text, path)
    const pasted = NOT_PLAIN.test(text) && findYamlMisreadings(table, 'variables').find(({ id }) => PASTED.test(id))
    if (pasted)
      throw new InputError('This has a curly quote, a no-break space or a long dash. Type it again.', pasted.span)
    return table
  } catch (error) {
    throw error instanceof InputError && error.fix ? new InputError(error.message, error.span) : error
  }
}

function readFacts(text: string, path: string): Dict {
  const refusal = (message: string): InputError => new InputError(message, { file: path, line: 1, column: 1 })
  if (NEEDS_IMPORT.test(text))
    throw refusal('This is not a facts file yet. Import it first, as with "phasecast facts import".')
  if (text.trim() === '') throw refusal('This facts file is empty.')
  const table = loadFacts(text, path) ?? new Map()
  const shape = 'A facts file maps each host name, or "*" for all hosts, to its facts'
  if (!isDict(table)) throw refusal(`${shape}.`)
  for (const [host, facts] of table) {
    if (!isDict(facts)) throw new InputError(`${shape}, but "${pyStr(host)}" has no mapping.`, entrySpan(table, host))
    for (const mapping of [facts, facts.get('ansible_mounts') ?? []].flat().filter(isDict)) checkNumbers(mapping)
  }
  return table
}

function checkNumbers(facts: Dict): void {
  for (const [name, value] of facts) {
    if (typeof value === 'string' && NUMERIC.test(pyStr(name)))
      throw new InputError(`${pyStr(name)} must be a number, with no quotes and no unit.`, entrySpan(facts, name))
  }
}
