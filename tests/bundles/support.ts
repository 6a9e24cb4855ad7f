import { join } from 'node:path'
import { afterAll, beforeEach, vi } from 'vitest'
import { packBundle } from '../../electron/service/bundles/archive'
import { Collection } from '../../electron/service/bundles/collection'
import { gatherWorkspace } from '../../electron/service/bundles/gather'
import { openBundle } from '../../electron/service/bundles/open'
import { scrub } from '../../electron/service/bundles/scrub'
import { closeSimulators } from '../../electron/service/prediction/simulators'
import { createWorkspace, requestFor } from '../../electron/service/workspaces'
import { simulate, writeTree } from '../support/simulate'

export const SAMPLE = join(import.meta.dirname, '../samples/bundle-v1.phasecast')

export const emptyHome = () => void vi.stubEnv('PHASECAST_HOME', writeTree({}))

export function useEmptyHomes() {
  beforeEach(emptyHome)
  afterAll(closeSimulators)
}

/** A workspace of `tree/site.yml` and `site/hosts`. */
export function siteOf(files, settings = () => ({})) {
  const folder = writeTree({ 'tree/ansible.cfg': '', 'tree/site.yml': '- { hosts: all, tasks: [] }', ...files })
  const [root, inventories] = [join(folder, 'tree'), [join(folder, 'site/hosts')]]
  return createWorkspace({ root, playbook: join(root, 'site.yml'), inventories, ...settings(folder) })
}

/** Without the trial prediction that an export makes. */
export function scrubbed(workspace, options = {}) {
  const collection = new Collection()
  const bundle = collection.bundle(gatherWorkspace(collection, workspace, new Map()))
  return scrub(bundle, { keepSecrets: false, replaceNames: false, ...options })
}

export const textsOf = ({ manifest, files }) => ({
  'bundle.json': JSON.stringify(manifest),
  ...Object.fromEntries(files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()])),
})

/** Each of `words` that shows in a bundle, with the file. */
export const leaks = (bundle, words) =>
  Object.entries(textsOf(bundle)).flatMap(([name, text]) =>
    words
      .filter((word) => `${name}\n${text}`.toLowerCase().includes(word.toLowerCase()))
      .map((word) => `${word} in ${name}`),
  )

export const saved = (bytes) => join(writeTree({ 'sent.phasecast': bytes }), 'sent.phasecast')

/** As on another laptop. */
export async function received(bundle) {
  const file = saved(await packBundle(bundle))
  emptyHome()
  return (await openBundle(file)).workspace
}

export const verdictOf = async (workspace) => (await simulate(await requestFor(workspace))).verdict
