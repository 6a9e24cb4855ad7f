import type { WindowFeature } from '../../app/features'
import { prediction } from '../../app/prediction.svelte'
import { runs } from '../runs/runs.svelte'
import ImpactNotice from './ImpactNotice.svelte'

const isHalfDone = (): boolean => Object.values(runs.overview.states).some(({ status }) => status === 'complete')

export const feature: WindowFeature = {
  slots: {
    'explanation-top': [
      { order: 30, component: ImpactNotice, when: () => isHalfDone() && !runs.busy && !prediction.hidden },
    ],
  },
}
