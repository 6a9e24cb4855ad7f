import { layout } from '../../app/layout.svelte'
import type { WindowFeature } from '../../app/features'
import LookBack from './LookBack.svelte'
import { shareSpeed } from './speed.svelte'

export const feature: WindowFeature = {
  views: [{ id: 'look-back', title: 'Look back', order: 80, component: LookBack }],
  commands: [
    { id: 'playback.open', title: 'Play or compare runs', menu: 'Run', run: () => layout.showView('look-back') },
  ],
  open: ({ id }) => shareSpeed(id),
}
