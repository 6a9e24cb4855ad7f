import type { WindowFeature } from '../../app/features'
import FixCheck from './FixCheck.svelte'

export const feature: WindowFeature = { slots: { fix: [{ order: 10, component: FixCheck }] } }
