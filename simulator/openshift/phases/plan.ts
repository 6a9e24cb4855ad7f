import { join, relativeTo } from '../../base/paths'
import type { Run } from '../../engine/run'
import type { TreeDescription } from '../tree'
import { phasesOf } from './phases'

export interface PlannedPhase {
  readonly id: string
  readonly title: string
  /** From the tree's root. */
  readonly playbook: string
}

const PREREQUISITES: PlannedPhase = {
  id: 'prerequisites',
  title: 'Prerequisites',
  playbook: 'playbooks/prerequisites.yml',
}

/** These pass through an install's checkpoints, but for other hosts or to another end. */
const NOT_AN_INSTALL = /upgrade|scaleup|redeploy|uninstall/

/**
 * The playbooks to run one by one in place of `playbook`. Initialization is none of them, since each runs it again.
 * A playbook that cannot be split is its own plan.
 */
export function planOf(run: Run, tree: TreeDescription, playbook: string): PlannedPhase[] {
  const { list, checkpointed } = phasesOf(run, tree, playbook)
  const path = relativeTo(tree.root, playbook)
  const phases = list.flatMap(({ id, title, playbook }) => (playbook === null ? [] : [{ id, title, playbook }]))
  const covers = checkpointed ? !NOT_AN_INSTALL.test(path) : phases.length === list.length
  if (phases.length > 1 && covers) {
    const prepares = checkpointed && tree.loader.files.kind(join(tree.root, PREREQUISITES.playbook)) === 'file'
    return prepares ? [PREREQUISITES, ...phases] : phases
  }
  const own = [PREREQUISITES, ...phases].find((phase) => phase.playbook === path)
  const name = path.replace(/^playbooks\/|\.ya?ml$/g, '')
  return [own ?? { id: name.replace(/[^\p{L}\p{N}]+/gu, '_'), title: name, playbook: path }]
}
