import { join, relativeTo } from '../../base/paths'
import type { TreeDescription } from '../tree'
import { plannedStarts } from './outline'
import { describePhase } from './phases'

const WHOLE_INSTALLS = ['playbooks/deploy_cluster.yml', 'playbooks/byo/config.yml']

/** They leave nothing on the hosts that a later phase needs. */
const LEAVE_NOTHING = ['initialize', 'health']

/**
 * The playbooks that must have run before this one makes sense: for a phase's own playbook the phases that every
 * install has before it, and for one that renews certificates the whole install. Paths are absolute.
 */
export function earlierPlaybooks(tree: TreeDescription, playbook: string): string[] {
  const path = relativeTo(tree.root, playbook)
  const install = WHOLE_INSTALLS.map((name) => join(tree.root, name)).find((file) => tree.loader.files.kind(file))
  if (!install || WHOLE_INSTALLS.includes(path) || /prerequisites|upgrade|scaleup|uninstall/.test(path)) return []
  if (path.includes('redeploy')) return [install]
  const first = plannedStarts(tree, playbook).find(({ id }) => id !== 'initialize')
  const starts = first ? plannedStarts(tree, install) : []
  const before = starts.slice(
    0,
    Math.max(
      starts.findIndex(({ id }) => id === first?.id),
      0,
    ),
  )
  return before.flatMap((start) => {
    const isNeeded = start.conditions.length === 0 && !LEAVE_NOTHING.includes(start.id)
    const own = isNeeded ? describePhase(tree, start, start.file).playbook : null
    return own === null ? [] : [join(tree.root, own)]
  })
}
