import type { TreeSummary } from '../../../electron/service/setup/trees'
import { api } from '../../app/api.svelte'
import { pathFrom } from '../../app/format'
import { loaded, type Loaded } from '../../app/loaded.svelte'

export const summariseTree = async (typed: string): Promise<TreeSummary> =>
  api.setup.tree((await api.disk.locate(typed)).path)

/** What the typed path turns out to be, as the user types it. */
export const treeAt = (typed: () => string): Loaded<TreeSummary | undefined> =>
  loaded(async () => (typed().trim() ? summariseTree(typed()) : undefined))

export function describeTree(tree: TreeSummary | undefined): string {
  if (!tree) return 'The openshift-ansible folder, or any playbook.'
  const playbook = pathFrom([tree.root], tree.playbook)
  return tree.release ? `Found release ${tree.release}. Predicts ${playbook}.` : `Predicts ${playbook}.`
}
