import Ban from '@lucide/svelte/icons/ban'
import Check from '@lucide/svelte/icons/check'
import CircleCheck from '@lucide/svelte/icons/circle-check'
import CircleDashed from '@lucide/svelte/icons/circle-dashed'
import CirclePause from '@lucide/svelte/icons/circle-pause'
import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark'
import CircleX from '@lucide/svelte/icons/circle-x'
import Info from '@lucide/svelte/icons/info'
import LifeBuoy from '@lucide/svelte/icons/life-buoy'
import LoaderCircle from '@lucide/svelte/icons/loader-circle'
import Minus from '@lucide/svelte/icons/minus'
import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
import X from '@lucide/svelte/icons/x'
import type { Icon } from '../app/features'

export type Tone = 'neutral' | 'pass' | 'error' | 'warning' | 'unknown' | 'info'

/** Each has a shape and a name as well as a colour. */
export const STATUSES = {
  // What is predicted is drawn in outline.
  pass: { icon: CircleCheck, tone: 'pass', label: 'Predicted to pass' },
  fail: { icon: CircleX, tone: 'error', label: 'Predicted to fail' },
  'at-risk': { icon: TriangleAlert, tone: 'warning', label: 'At risk' },
  unknown: { icon: CircleQuestionMark, tone: 'unknown', label: 'Cannot tell' },
  'not-reached': { icon: CircleDashed, tone: 'neutral', label: 'Not reached' },
  // What really happened is drawn solid, so that one never passes for the other.
  complete: { icon: Check, tone: 'pass', label: 'Completed', solid: true },
  failed: { icon: X, tone: 'error', label: 'Failed', solid: true },
  interrupted: { icon: CirclePause, tone: 'warning', label: 'Interrupted', solid: true },
  running: { icon: LoaderCircle, tone: 'info', label: 'Running' },
  blocked: { icon: Ban, tone: 'neutral', label: 'Blocked' },
  // Tasks and findings.
  ok: { icon: Check, tone: 'pass', label: 'OK' },
  skipped: { icon: Minus, tone: 'neutral', label: 'Skipped' },
  ignored: { icon: X, tone: 'neutral', label: 'Failed, and ignored' },
  rescued: { icon: LifeBuoy, tone: 'warning', label: 'Failed, and rescued' },
  error: { icon: CircleX, tone: 'error', label: 'Error' },
  warning: { icon: TriangleAlert, tone: 'warning', label: 'Warning' },
  info: { icon: Info, tone: 'info', label: 'Note' },
} satisfies Record<string, Look>

export interface Look {
  readonly icon: Icon
  readonly tone: Tone
  readonly label: string
  readonly solid?: boolean
}

export type Status = keyof typeof STATUSES
