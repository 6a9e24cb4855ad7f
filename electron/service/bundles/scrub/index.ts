import { Dialect } from '../../../../simulator/base/dialect'
import { InputError } from '../../../../simulator/base/errors'
import { decodeExactly, encodeExactly } from '../../../../simulator/base/exact-text'
import type { Files } from '../../../../simulator/base/files'
import { Masker } from '../../../../simulator/base/secrets'
import { loadInventory } from '../../../../simulator/inventory'
import { PredictionFiles } from '../../../../simulator/predict/files'
import { formatEvent, secretsIn, snapshotOf, type InventorySnapshot, type Json } from '../../../../simulator/recording'
import { scopesOf } from '../../../../simulator/recording/redact'
import { Loader } from '../../../../simulator/yaml'
import type { Bundle } from '../bundle'
import type { CollectedFile } from '../collection'
import { Names } from './names'
import { eventsIn, keysOf, rewriteEvents } from './recordings'
import { Secrets } from './secrets'
import { settingsIn } from './settings-in'
import { rewriteJson, textOf, type Text } from './texts'

export interface ScrubOptions {
  readonly keepSecrets: boolean
  readonly replaceNames: boolean
  readonly vaultPasswords?: readonly string[]
}

export interface Scrubbed {
  readonly bundle: Bundle<CollectedFile>
  /** The files that differ from the user's own, by their new names. */
  readonly changed: ReadonlySet<string>
  /** How many were replaced. */
  readonly secrets: number
  readonly names: readonly (readonly [before: string, after: string])[]
  /** A file's new name: that of host_vars is its host's. */
  nameOf(name: string): string
}

const NO_FILES: Files = {
  read: () => undefined,
  kind: () => undefined,
  list: () => [],
  realPath: (path) => path,
  isExecutable: () => false,
}
const NO_INVENTORY: InventorySnapshot = { groups: {}, hosts: {}, extraVars: {} }

function inventoryIn(
  files: readonly CollectedFile[],
  sources: readonly string[],
  options: ScrubOptions,
): InventorySnapshot {
  const own = files
    .filter(({ part }) => part === 'inventory')
    .map(({ name, bytes }) => [`/${name}`, decodeExactly(bytes)])
  const loader = new Loader(new PredictionFiles(NO_FILES, Object.fromEntries(own)), options)
  try {
    return snapshotOf(
      loadInventory(
        sources.map((name) => `/${name}`),
        loader,
        { dialect: new Dialect() },
      ),
      [],
      loader,
    )
  } catch (error) {
    // An inventory that cannot be read is worth sending too. But its hosts are unknown, so they cannot be renamed.
    if (error instanceof InputError && !options.replaceNames) return NO_INVENTORY
    throw error
  }
}

/** Reads the result as Ansible would. What is written in a way that no replacement reached must not get out. */
function refuseLeftovers(before: InventorySnapshot, after: InventorySnapshot, names?: Names, secrets?: Secrets): void {
  const known = new Set(secrets ? secretsIn(scopesOf(before)) : [])
  for (const [name, value] of scopesOf(after).flatMap((scope) => Object.entries(scope))) {
    if (secretsIn([{ [name]: value }]).some((secret) => known.has(secret) && /[^\Wx\d]|\d{4}(?<!^9\d*)/.test(secret))) {
      throw new InputError(`The secret in ${name} could not be taken out. Write it as plain text on one line.`)
    }
  }
  const host = names && Object.keys(before.hosts).find((name) => !Object.hasOwn(after.hosts, names.inText(name)))
  if (host) throw new InputError(`The name ${host} could not be replaced. List that host by itself, not in a range.`)
}

/** Takes the secrets out of a workspace's bundle, replaces its names, or both. */
export function scrub(bundle: Bundle<CollectedFile>, options: ScrubOptions): Scrubbed {
  const { manifest, files } = bundle
  const workspace = manifest.workspace!
  if (options.keepSecrets && !options.replaceNames) {
    return { bundle, changed: new Set(), secrets: 0, names: [], nameOf: (name) => name }
  }
  const texts = new Map(
    files.filter(({ part }) => part !== 'recordings').map((file) => [file, textOf(file, workspace)]),
  )
  const recorded = new Map(files.filter((file) => !texts.has(file)).map((file) => [file, eventsIn(file)]))
  const before = inventoryIn(files, workspace.inventories, options)
  const events = [...recorded.values()].flat()
  const hosts = [
    ...new Set([...Object.keys(before.hosts), ...events.flatMap((event) => ('host' in event && event.host) || [])]),
  ]
  const siteData = (): Json[] => [
    ...[...texts.values()].flatMap(({ kind, name, text }) =>
      kind === 'settings' ? [...settingsIn(name, text), text.split('\n')] : [],
    ),
    ...([events, workspace] as unknown as Json[]),
  ]
  const secrets = options.keepSecrets ? undefined : new Secrets([...texts.values()], hosts, options.vaultPasswords)
  const names = options.replaceNames ? new Names(hosts, siteData(), [...texts.values()]) : undefined

  const nameOf = (text: string): string => names?.inText(text) ?? text
  const rewrite = (text: string): string => nameOf(secrets?.inText(text) ?? text)
  const changed = new Set<string>()
  const withText = (file: CollectedFile, text: string, old?: string): CollectedFile => {
    const name = nameOf(file.name)
    if (text !== old) changed.add(name)
    return { ...file, name, bytes: text === old ? file.bytes : encodeExactly(text) }
  }
  const rewriteFile = ([file, source]: [CollectedFile, Text]): CollectedFile => {
    const text = secrets?.inFile(source) ?? source.text
    return withText(file, source.kind === 'settings' ? nameOf(text) : (names?.inCode(text) ?? text), source.text)
  }

  const own = [...texts].filter(([, { kind }]) => kind === 'settings').map(rewriteFile)
  const after = inventoryIn(own, workspace.inventories.map(nameOf), options)
  refuseLeftovers(before, after, names, secrets)
  const rewriting = { rewrite, before, after, masker: secrets && new Masker(secrets.distinctive) }
  const runs = [...recorded].map(([file, old]) => ({ file, old, events: rewriteEvents(old, rewriting) }))
  const rest = [...texts].filter(([, { kind }]) => kind !== 'settings').map(rewriteFile)
  const recordings = runs.map(({ file, events }) => withText(file, events.map(formatEvent).join('')))

  const marked = workspace.fixedOnHost.length > 0 ? runs : []
  const [oldKeys, newKeys] = [marked.flatMap(({ old }) => keysOf(old)), marked.flatMap((run) => keysOf(run.events))]
  const rewritten = {
    ...rewriteJson(workspace, rewrite),
    ...(names && { name: 'Site with replaced names' }),
    fixedOnHost: workspace.fixedOnHost.flatMap((key) => newKeys[oldKeys.indexOf(key)] ?? []),
  }
  return {
    bundle: {
      manifest: { ...rewriteJson({ ...manifest, workspace: undefined }, nameOf), workspace: rewritten },
      files: [...own, ...recordings, ...rest],
    },
    changed,
    secrets: secrets?.count ?? 0,
    names: names?.key ?? [],
    nameOf,
  }
}
