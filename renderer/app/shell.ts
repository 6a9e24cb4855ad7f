import type { Shell } from './shell-api'

export type { PickOptions } from './shell-api'

export const shell = (window as { phasecastShell?: Shell }).phasecastShell
