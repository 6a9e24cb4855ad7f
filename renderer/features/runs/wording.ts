import type { AttemptView, Forecast, PhaseState } from '../../../electron/service/runs'
import type { Status } from '../../components/status'
import { runs } from './runs.svelte'

type State = PhaseState['status']

export const LOOKS: Readonly<Record<State, { readonly status: Status; readonly label: string }>> = {
  complete: { status: 'complete', label: 'Completed' },
  failed: { status: 'failed', label: 'Failed' },
  interrupted: { status: 'interrupted', label: 'Interrupted' },
  running: { status: 'running', label: 'Running' },
  partial: { status: 'interrupted', label: 'Ran without the hosts that had failed' },
  assumed: { status: 'ok', label: 'Taken as done, since an imported run began after it' },
  'out-of-contact': { status: 'warning', label: 'Out of contact' },
}

export const stateOf = ({ result }: AttemptView): State => result?.outcome ?? runs.overview.open?.standing ?? 'running'

export const ORIGINS: Readonly<Record<AttemptView['origin'], string>> = {
  here: 'On this machine',
  ssh: 'Over SSH',
  script: 'By the exported script',
  log: 'Imported',
  simulated: 'Simulated',
}

export const forecastTitle = ({ outcome, task }: Forecast): string =>
  ({
    pass: 'Predicted to pass',
    fail: task ? `Predicted to fail at “${task}”` : 'Predicted to fail',
    'at-risk': task ? `At risk at “${task}”` : 'At risk',
    unknown: 'Cannot tell',
  })[outcome]

/** As it would be typed. Text is quoted only where it would otherwise read as something else. */
export const typedValue = (value: unknown): string =>
  typeof value === 'string' && !/^([["']|\{(?![{%])|\s|(true|false|-?\d+)$)|\s$|\n/i.test(value)
    ? value
    : JSON.stringify(value)
