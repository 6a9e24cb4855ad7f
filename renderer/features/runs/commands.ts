import type { Command } from '../../app/commands'
import * as actions from './actions'
import { runs } from './runs.svelte'
import { terminals } from './terminal/terminals.svelte'

const { askToRun, choosePhase } = actions

export const canRun = (): boolean => !runs.busy && runs.plan.length > 0
const canResume = (): boolean => canRun() && runs.overview.remaining.length > 0

const inRunMenu = (commands: readonly Command[]): Command[] => commands.map((command) => ({ ...command, menu: 'Run' }))

export const COMMANDS = inRunMenu([
  {
    id: 'run.next',
    title: 'Run the next phase…',
    keys: ['$mod+Enter'],
    enabled: canResume,
    run: () => askToRun({ kind: 'phase', phase: runs.overview.remaining[0]!.id }),
  },
  {
    id: 'run.remaining',
    title: 'Run the remaining phases…',
    keys: ['$mod+Shift+Enter'],
    enabled: canResume,
    run: () => askToRun({ kind: 'remaining' }),
  },
  {
    id: 'run.everything',
    title: 'Run the whole install…',
    enabled: canRun,
    run: () => askToRun({ kind: 'everything' }),
  },
  { id: 'run.phase', title: 'Run one phase…', enabled: canRun, run: () => choosePhase('Run one phase', 'phase') },
  {
    id: 'run.from',
    title: 'Run again from a phase…',
    enabled: canRun,
    run: () => choosePhase('Run again from', 'from'),
  },
  { id: 'run.playbook', title: 'Run a playbook…', enabled: canRun, run: actions.choosePlaybook },
  {
    id: 'run.uninstall',
    title: 'Uninstall…',
    enabled: canRun,
    run: () => askToRun({ kind: 'playbook', playbook: 'playbooks/adhoc/uninstall.yml' }),
  },
  { id: 'run.stop', title: 'Stop the run…', enabled: () => terminals.run !== undefined, run: actions.stopRun },
  {
    id: 'run.kill',
    title: 'Kill the run…',
    enabled: () => runs.overview.open?.standing === 'running',
    run: actions.killRun,
  },
  {
    id: 'run.reset',
    title: 'Reset the phases…',
    enabled: () => canRun() && runs.last !== undefined,
    run: actions.resetPhases,
  },
  { id: 'run.host', title: 'Control host…', run: actions.editControlHost },
  {
    id: 'run.export',
    title: 'Export a script for the control host…',
    enabled: () => runs.plan.length > 0,
    run: actions.exportScript,
  },
  { id: 'run.import', title: 'Import runs…', enabled: canRun, run: () => actions.importRuns() },
  { id: 'run.shell', title: 'New shell', keys: ['Control+Shift+Backquote'], run: () => terminals.openShell() },
])
