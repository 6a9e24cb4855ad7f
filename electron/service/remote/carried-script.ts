import { InputError } from '../../../simulator/base/errors'
import { shellQuote } from '../../../simulator/values/shell'
import { RECORDER_FILE, RECORDER_SOURCE } from '../recorder'
import { ansiblePath } from '../runs/command-line'
import { pathWord, WRAPPER } from '../runs/control-host'
import { isDone, phaseStates, type PlanStep } from '../runs/phase-state'
import { runSettings } from '../runs/settings'
import { historyOf } from '../runs/standing'
import { writeAtomically } from '../store'
import type { Workspace } from '../workspaces'
import body from './carried.sh?raw'

const hereDocument = (command: string, text: string): string =>
  `${command} <<'PHASECAST_END'\n${text.trimEnd()}\nPHASECAST_END`

/** The script splits its list of phases at spaces, and an id comes from the tree. */
const wordFor = ({ id }: PlanStep): string => id.replace(/[^\w-]/g, '_')

/**
 * A shell script for a control host that this machine may not reach. It holds the plan and the recorder, and
 * nothing of the inventory, so it has no secrets.
 */
export async function exportScript(workspace: Workspace, plan: readonly PlanStep[], path: string): Promise<void> {
  if (workspace.untrusted)
    throw new InputError('These playbooks came in a bundle, and the script would run them. Trust them first (--trust).')
  const { host } = runSettings(workspace.id).read()
  const states = phaseStates((await historyOf(workspace)).attempts, plan)
  const words = (steps: readonly PlanStep[]): string => `'${steps.map(wordFor).join(' ')}'`
  const tree = workspace.controlHost === 'here' ? shellQuote(workspace.root) : pathWord(host.tree)
  const lines = [
    '#!/bin/sh',
    '# Made by Phasecast. Runs an install phase by phase, resumes it, and records it. Run it with no arguments for help.',
    `[ -n "$TREE" ] || TREE=${tree}`,
    ...ansiblePath(host),
    `PHASES=${words(plan)}`,
    `COMPLETE=${words(plan.filter(({ id }) => isDone(states[id])))}`,
    '\ndescribe() {\n  case $1 in',
    ...plan.map(
      (step) => `    ${wordFor(step)}) title=${shellQuote(step.title)} playbook=${shellQuote(step.playbook)} ;;`,
    ),
    '    *) return 1 ;;\n  esac\n}',
    `\nwrite_wrapper() {\n${hereDocument('cat', WRAPPER)}\n}`,
    `\nwrite_recorder() {\n${hereDocument(`cat >"$1/${RECORDER_FILE}"`, RECORDER_SOURCE)}\n}\n`,
    body,
  ]
  writeAtomically(path, lines.join('\n'))
}
