import type { WindowFeature } from '../../app/features'
import History from './History.svelte'

export const feature: WindowFeature = { views: [{ id: 'history', title: 'History', order: 90, component: History }] }
