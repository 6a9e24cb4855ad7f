import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { relativeTo, resolveFrom } from '../../../simulator/base/paths'
import { didYouMean } from '../../../simulator/base/text'
import { diskFiles } from '../disk-files'
import type { Workspace } from '../workspaces'
import type { Step } from './attempt'
import { isDone, PREREQUISITES, remainingSteps, type PhaseStates, type PlanStep } from './phase-state'

/** What the user asks to run. */
export const choiceSchema = z.discriminatedUnion('kind', [
  /** `from` is that phase and all after it, complete or not. */
  z.object({ kind: z.enum(['phase', 'from']), phase: z.string() }),
  z.object({ kind: z.enum(['remaining', 'everything']) }),
  z.object({ kind: z.literal('playbook'), playbook: z.string().min(1) }),
])
export type Choice = z.infer<typeof choiceSchema>

export const UNINSTALL = 'playbooks/adhoc/uninstall.yml'
const WHOLE_UNINSTALL = /(^|\/)(adhoc\/uninstall(_openshift)?|^uninstall)\.ya?ml$/

/** A playbook counts as what it is, however it was chosen. */
export function stepFor({ root, playbook: install }: Workspace, plan: readonly PlanStep[], path: string): Step {
  const real = (other: string): string => diskFiles.realPath(resolveFrom(root, other))
  const playbook = relativeTo(diskFiles.realPath(root), relativeTo(root, resolveFrom(root, path)))
  const planned = plan.find((step) => real(step.playbook) === real(path))
  if (WHOLE_UNINSTALL.test(playbook)) return { kind: 'uninstall', title: 'Uninstall', playbook }
  if (planned) return { kind: 'phase', phase: planned.id, title: planned.title, playbook: planned.playbook }
  if (real(install) === real(path)) return { kind: 'install', title: 'Whole install', playbook }
  return { kind: 'playbook', title: playbook.replace(/^playbooks\//, ''), playbook }
}

function indexOf(plan: readonly PlanStep[], phase: string): number {
  const index = plan.findIndex(({ id, title }) => id === phase || title.toLowerCase() === phase.toLowerCase())
  if (index >= 0) return index
  const ids = plan.map(({ id }) => id)
  const near = didYouMean(phase, ids)
  throw new InputError(
    `The plan has no phase "${phase}". ${near ? `Did you mean "${near}"?` : `It has ${ids.join(', ')}.`}`,
  )
}

function playbooksFor(
  choice: Choice,
  workspace: Workspace,
  plan: readonly PlanStep[],
  states: PhaseStates,
): readonly Pick<Step, 'playbook'>[] {
  switch (choice.kind) {
    case 'phase':
      return [plan[indexOf(plan, choice.phase)]!]
    case 'from':
      return plan.slice(indexOf(plan, choice.phase))
    case 'remaining':
      return remainingSteps(plan, states)
    case 'everything':
      return [...plan.slice(0, -1).filter(({ id }) => id === PREREQUISITES && !isDone(states[id])), workspace]
    case 'playbook':
      return [choice]
  }
}

export function stepsFor(choice: Choice, workspace: Workspace, plan: readonly PlanStep[], states: PhaseStates): Step[] {
  const playbooks = playbooksFor(choice, workspace, plan, states).map(({ playbook }) => playbook)
  const missing = playbooks.find((playbook) => diskFiles.kind(resolveFrom(workspace.root, playbook)) !== 'file')
  if (missing) throw new InputError(`There is no playbook ${missing}.`)
  return playbooks.map((playbook) => stepFor(workspace, plan, playbook))
}

const NOT_PUBLIC =
  /^(\.|(private|common|roles|tasks|vars|files|templates|library|group_vars|host_vars|init|.*_plugins)$)/

/** The playbooks of a tree that are meant to be run, from its root. Links are not followed: some lead back up. */
export function publicPlaybooks(
  root: string,
  folder = diskFiles.kind(`${root}/playbooks`) ? 'playbooks/' : '',
): string[] {
  const real = diskFiles.realPath(root)
  return diskFiles
    .list(`${root}/${folder}`)
    .filter((name) => !NOT_PUBLIC.test(name))
    .flatMap((name) => {
      const path = `${real}/${folder}${name}`
      if (diskFiles.kind(path) === 'file') return /\.ya?ml$/.test(name) ? [folder + name] : []
      return diskFiles.realPath(path) === path ? publicPlaybooks(root, `${folder}${name}/`) : []
    })
}
