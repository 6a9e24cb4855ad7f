import { Dialect } from '../../../../simulator/base/dialect'
import { InputError } from '../../../../simulator/base/errors'
import { decodeExactly } from '../../../../simulator/base/exact-text'
import type { Files } from '../../../../simulator/base/files'
import { loadInventory } from '../../../../simulator/inventory'
import { PredictionFiles } from '../../../../simulator/predict/files'
import { secretsIn, snapshotOf, type InventorySnapshot } from '../../../../simulator/recording'
import { scopesOf } from '../../../../simulator/recording/redact'
import { Loader } from '../../../../simulator/yaml'
import type { CollectedFile } from '../collection'
import type { ScrubOptions } from '.'
import type { Names } from './names'
import type { Secrets } from './secrets'

const NO_FILES: Files = {
  read: () => undefined,
  size: () => 0,
  kind: () => undefined,
  list: () => [],
  realPath: (path) => path,
  isExecutable: () => false,
}
/** A workspace that came in a bundle has these already. A switch or a count, like `token_max=3`, passes too. */
const STAND_IN = /^(?:\$\w{1,4}\$|\{S?SHA\})?[\Wx]*(?:\d\W*){0,3}$|^9\d*$|^-----BEGIN/
const NO_INVENTORY: InventorySnapshot = { groups: {}, hosts: {}, extraVars: {} }

/** The inventory among a bundle's files. */
export function inventoryIn(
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
export function refuseLeftovers(
  before: InventorySnapshot,
  after: InventorySnapshot,
  names?: Names,
  secrets?: Secrets,
): void {
  const known = new Set(secrets ? secretsIn(scopesOf(before)) : [])
  for (const [name, value] of scopesOf(after).flatMap((scope) => Object.entries(scope))) {
    if (secretsIn([{ [name]: value }]).some((secret) => known.has(secret) && !STAND_IN.test(secret))) {
      throw new InputError(`The secret in ${name} could not be taken out. Write it as plain text on one line.`)
    }
  }
  const host = names && Object.keys(before.hosts).find((name) => !Object.hasOwn(after.hosts, names.inText(name)))
  if (host) throw new InputError(`The name ${host} could not be replaced. List that host by itself, not in a range.`)
}
