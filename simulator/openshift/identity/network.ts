import { textAt } from '../cluster/manifest'
import { cloudSigns, OTHER_NETWORKS, USE_SDN } from '../rules/pod-network'
import { masterConfig } from '../rules/views/configs'
import type { Install } from '../rules/views/install'

export interface PodNetwork {
  readonly usesSdn: boolean
  /** From the master's config. */
  readonly plugin?: string
  /** Another pod network that the inventory turns on, such as `calico`. */
  readonly other?: string
  /** The inventory's provider or, with none, the cloud that the first master's facts point to. */
  readonly cloud?: string
  /** Why the SDN may have to be off here. */
  readonly warning?: string
}

const ON_GCE =
  "OpenShift's documentation says to turn the SDN off on GCE, and the installer does not check. " +
  `Set ${USE_SDN}=false and choose another pod network or, to keep the SDN, let UDP port 4789 through between all nodes.`

export function podNetworkOf(install: Install): PodNetwork {
  const usesSdn = install.flag(USE_SDN) !== false
  const other = OTHER_NETWORKS.find((name) => install.flag(name))?.replace('openshift_use_', '')
  const cloud = install.text('openshift_cloudprovider_kind') ?? cloudSigns(install)[0]?.cloud
  const reason = other ? `The pod network ${other} needs the SDN off. Set ${USE_SDN}=false.` : cloud === 'gce' && ON_GCE
  const plugin = textAt(masterConfig(install)?.document, 'networkConfig', 'networkPluginName')
  return { usesSdn, plugin, other, cloud, warning: usesSdn && reason ? reason : undefined }
}
