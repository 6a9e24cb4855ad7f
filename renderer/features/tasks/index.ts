import type { WindowFeature } from '../../app/features'
import { prediction } from '../../app/prediction.svelte'
import TaskBrowser from './TaskBrowser.svelte'

export const feature: WindowFeature = {
  views: [{ id: 'tasks', title: 'Tasks', order: 40, component: TaskBrowser, when: () => !prediction.hidden }],
}
