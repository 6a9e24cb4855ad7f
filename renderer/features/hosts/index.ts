import type { WindowFeature } from '../../app/features'
import HostsTable from './HostsTable.svelte'
import Topology from './Topology.svelte'

export const feature: WindowFeature = {
  views: [
    { id: 'hosts', title: 'Hosts', order: 20, component: HostsTable },
    { id: 'topology', title: 'Topology', order: 30, component: Topology },
  ],
}
