import type { WindowFeature } from '../../app/features'
import { prediction } from '../../app/prediction.svelte'
import PackingView from './PackingView.svelte'

export const feature: WindowFeature = {
  // It names the phase that lacks an image, which an exercise must not give away.
  views: [{ id: 'packing', title: 'Packing', order: 50, component: PackingView, when: () => !prediction.hidden }],
}
