import type { WindowFeature } from '../../app/features'
import IdentityView from './IdentityView.svelte'

export const feature: WindowFeature = {
  views: [{ id: 'identity', title: 'Identity', order: 22, component: IdentityView }],
}
