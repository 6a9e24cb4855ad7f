import { join, resolveFrom } from '../base/paths'
import { isTemplate } from '../jinja'
import { pyStr, toBoolean } from '../values'
import type { Context } from './context'
import type { TaskNode } from './nodes'
import type { Tree } from './tree'

export const includedName = ({ args }: Pick<TaskNode, 'args'>): string =>
  pyStr(args.get('_raw_params') ?? args.get('file') ?? args.get('name') ?? '').trim()

/** Where an include finds `target`. A dynamic one looks in its role's `tasks` before its own folder. */
export function locate(tree: Tree, target: string, context: Context, playFolder: string, dynamic = false): string {
  const role = context.surroundings.roles.at(-1)?.path
  const own = role === undefined ? [] : [join(role, 'tasks')]
  const nearest = dynamic ? [...own, ...context.folders] : [...context.folders, ...own]
  const places = [...nearest, role ?? [], playFolder].flat().map((folder) => resolveFrom(folder, target))
  return places.find((place) => tree.isFile(place)) ?? resolveFrom(playFolder, target)
}

/** Whether Ansible expands it as the play loads, and not when a host comes to it. */
export function isStatic(tree: Tree, node: TaskNode, context: Context, playFolder: string): boolean {
  if (node.action.startsWith('import_')) return true
  const declared = node.keywords.get('static')
  if (node.action === 'include_tasks') return false
  if (declared !== undefined) return toBoolean(declared) === true
  // Up to 2.3 `include_role` guessed, as `include` always does.
  if (node.action === 'include_role' && tree.dialect.since(2, 4)) return false
  const name = includedName(node)
  if (isTemplate(name) || node.loop || context.dynamic) return false
  return node.action === 'include_role' || tree.isFile(locate(tree, name, context, playFolder))
}
