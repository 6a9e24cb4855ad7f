import { encodeExactly } from '../../../../simulator/base/exact-text'
import { Masker } from '../../../../simulator/base/secrets'
import { formatEvent, type Json } from '../../../../simulator/recording'
import type { Bundle } from '../bundle'
import type { CollectedFile } from '../collection'
import { inventoryIn, refuseLeftovers } from './inventory'
import { Names } from './names'
import { eventsIn, keysOf, rewriteEvents } from './recordings'
import { Secrets } from './secrets'
import { settingsIn } from './settings-in'
import { rewriteJson, structureOf, textOf, type Text } from './texts'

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
  const siteData: Json[] = [
    ...[...texts.values()].flatMap(({ kind, name, text }) =>
      kind === 'settings' ? [...settingsIn(name, text), text.split('\n')] : [],
    ),
    ...([events, workspace] as unknown as Json[]),
  ]
  const secrets = options.keepSecrets
    ? undefined
    : new Secrets([...texts.values()], hosts, structureOf(siteData), options.vaultPasswords)
  const names = options.replaceNames ? new Names(hosts, siteData, [...texts.values()]) : undefined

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
