import Download from '@lucide/svelte/icons/download'
import { showDialog } from '../../app/dialogs.svelte'
import type { TimelinePhase, WindowFeature } from '../../app/features'
import { workspace } from '../../app/workspace.svelte'
import { ATTEMPTS_PANEL, importRuns } from './actions'
import Attempts from './Attempts.svelte'
import { COMMANDS } from './commands'
import ControlHostLink from './ControlHostLink.svelte'
import FetchTree from './FetchTree.svelte'
import PhaseCell from './PhaseCell.svelte'
import RunControls from './RunControls.svelte'
import RunNotice from './RunNotice.svelte'
import { runs } from './runs.svelte'
import TerminalPanel from './terminal/TerminalPanel.svelte'
import { TERMINAL_PANEL, terminals } from './terminal/terminals.svelte'

/** The plan may begin with a playbook that the prediction of the install does not cover. */
const withPlan = (rows: readonly TimelinePhase[]): TimelinePhase[] => [
  ...runs.plan.slice(0, 1).filter(({ id }) => !rows.some((row) => row.id === id)),
  ...rows,
]

export const feature: WindowFeature = {
  panels: [
    { id: TERMINAL_PANEL, title: 'Terminal', order: 10, component: TerminalPanel },
    { id: ATTEMPTS_PANEL, title: 'Attempts', order: 20, component: Attempts },
  ],
  slots: {
    phase: [{ order: 10, component: PhaseCell }],
    'timeline-footer': [{ order: 10, component: RunControls }],
    'explanation-top': [{ order: 20, component: RunNotice, when: () => runs.last !== undefined }],
    settings: [{ order: 10, component: ControlHostLink }],
  },
  entries: [
    {
      order: 35,
      title: 'Fetch from a control host',
      description: 'Copy its playbooks over SSH, to predict here and to run there.',
      icon: Download,
      run: () => showDialog(FetchTree, {}),
    },
  ],
  commands: COMMANDS,
  phases: withPlan,
  async drop(path) {
    if (!workspace.isOpen || !/phasecast-runs.*\.tar$/.test(path)) return false
    await importRuns(path)
    return true
  },
  open({ id }) {
    runs.follow()
    return terminals.follow(id)
  },
}
