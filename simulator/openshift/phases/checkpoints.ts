import { isDict, type Value } from '../../values'
import { treeText, type TreeDescription } from '../tree'

/** What one `set_stats` task says of a phase. */
export interface Checkpoint {
  readonly id: string
  readonly starts: boolean
  readonly title?: string
  readonly playbook?: string
}

/** The checkpoints in the arguments of `set_stats`. Release 3.7 gives the bare status, later ones a mapping. */
export function checkpointsIn(args: Value | undefined): Checkpoint[] {
  const data = isDict(args) ? args.get('data') : undefined
  return [...(isDict(data) ? data : [])].flatMap(([key, fields]) => {
    const id = /^installer_phase_(.+)/.exec(String(key))?.[1]
    const field = (name: string): string | undefined => {
      const value = isDict(fields) ? fields.get(name) : name === 'status' ? fields : undefined
      return typeof value === 'string' && value !== '' ? value : undefined
    }
    if (id === undefined || !field('status')) return []
    return [{ id, starts: field('status') === 'In Progress', title: field('title'), playbook: field('playbook') }]
  })
}

/** Up to 3.9 the titles and playbooks stand in a table of the callback plugin that prints them. */
export function fromCallbackTable(tree: TreeDescription, id: string): Pick<Checkpoint, 'title' | 'playbook'> {
  const source = treeText(tree, 'roles/installer_checkpoint/callback_plugins/installer_checkpoint.py')
  const row = [...source.matchAll(/'installer_phase_(\w+)': \{([^}]*)\}/g)].find(([, name]) => name === id)?.[2] ?? ''
  return { title: /'title': '([^']+)'/.exec(row)?.[1], playbook: /'playbook': '([^']+)'/.exec(row)?.[1] }
}
