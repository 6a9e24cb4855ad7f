import { Dialect } from '../base/dialect'
import { InputError } from '../base/errors'
import type { Files } from '../base/files'
import { dirname, resolveFrom } from '../base/paths'
import {
  expandLimit,
  findExtraMisreadings,
  loadInventory,
  parseExtraVars,
  type Inventory,
  type Setting,
} from '../inventory'
import { describeTree, INSTALLER_GROUPS } from '../openshift'
import { findRoot, readConfig, type Config } from '../playbook'
import { readRecordings, snapshotOf, type InventorySnapshot, type Recording } from '../recording'
import { readSite, type Site } from '../world'
import { Loader, type ParsedFiles } from '../yaml'
import { PredictionFiles } from './files'
import type { PredictRequest } from './request'

/** What may outlive a prediction. Each entry is checked against its file before it is used. */
export interface Caches {
  readonly parsed: ParsedFiles
}

export const createCaches = (): Caches => ({ parsed: new Map() })

/** A request with its files read. */
export interface Inputs {
  readonly request: PredictRequest
  readonly root: string
  readonly playbook: string
  readonly workingFolder: string
  /** With the request's overlay. */
  readonly files: Files
  readonly loader: Loader
  readonly config: Config
  readonly tree: ReturnType<typeof describeTree>
  readonly dialect: Dialect
  readonly inventory: Inventory
  readonly extraVars: readonly Setting[]
  /** Both as plain data, secrets and all. */
  readonly snapshot: InventorySnapshot
  readonly limit?: string
  readonly site: Site
  readonly recordings: readonly Recording[]
}

/** Throws InputError. */
export function readInputs(request: PredictRequest, disk: Files, caches: Caches): Inputs {
  const files = new PredictionFiles(disk, request.overlay)
  if (files.kind(request.playbook) !== 'file') throw new InputError(`There is no playbook ${request.playbook}.`)
  const root = findRoot(files, request.playbook)
  const playbook = resolveFrom(files.realPath(dirname(request.playbook)), request.playbook.replace(/.*\//, ''))
  const workingFolder = request.workingFolder ?? root
  const loader = new Loader(files, { vaultPasswords: request.vaultPasswords, parsed: caches.parsed })
  const config = readConfig(files, root)
  const tree = describeTree(loader, root)
  const recordings = readRecordings(files, request.recordings ?? [])
  const recorded = recordings.findLast(({ start }) => start.ansible)?.start.ansible
  const site = readSite(files, request)
  const release = site.statedFacts('localhost').get('ansible_release')
  const stated = typeof release === 'string' ? release : undefined
  const dialect = new Dialect(request.ansibleVersion ?? stated ?? recorded ?? tree.ansibleVersion)
  const ignoreExtensions = config.setting('inventory_ignore_extensions')?.split(/\s*,\s*/)
  const listed = loadInventory(request.inventories, loader, {
    dialect,
    ignoreExtensions,
    usualGroups: INSTALLER_GROUPS,
  })
  const extraVars = parseExtraVars(request.extraVars ?? [], loader, workingFolder)
  const misreadings = [...listed.misreadings, ...findExtraMisreadings(request.extraVars ?? [], loader, workingFolder)]
  const inventory = { ...listed, misreadings }
  return {
    ...{
      request,
      root,
      playbook,
      workingFolder,
      files,
      loader,
      config,
      tree,
      dialect,
      recordings,
      inventory,
      extraVars,
    },
    snapshot: snapshotOf(inventory, extraVars, loader),
    limit: expandLimit(request.limit, loader, workingFolder),
    site,
  }
}
