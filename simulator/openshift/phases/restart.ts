import { basename, dirname, join, relativeTo } from '../../base/paths'
import type { TreeDescription } from '../tree'
import { plannedStarts } from './outline'

/**
 * The playbook that runs a phase alone, from the tree's root. Some checkpoints name one that does not exist, such as
 * GlusterFS's and OLM's; then it is the public playbook that imports the phase.
 *
 * @param holder the playbook that holds the checkpoint
 */
export function restartPlaybook(tree: TreeDescription, id: string, named: string, holder: string): string | null {
  const { files } = tree.loader
  if (files.kind(join(tree.root, named)) === 'file') return named
  const folder = dirname(holder)
    .replace(/\/private$/, '')
    .replace('/playbooks/common/', '/playbooks/byo/')
  const candidates = files
    .list(folder)
    .filter((name) => /\.ya?ml$/.test(name) && !/upgrade|uninstall|scaleup|redeploy/.test(name))
    .map((name) => ({ path: join(folder, name), starts: plannedStarts(tree, join(folder, name)) }))
    .filter(({ starts }) => starts.some((start) => start.id === id))
  const rank = ({ path, starts }: (typeof candidates)[number]): number =>
    starts.length * 2 + (basename(path) === 'config.yml' ? 0 : 1)
  const [best] = candidates.sort((a, b) => rank(a) - rank(b))
  return best ? relativeTo(files.realPath(tree.root), relativeTo(tree.root, best.path)) : null
}
