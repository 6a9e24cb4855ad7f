/** A variable that inventories carry from one release to another, and the releases (3.x) that ignore it. */
export interface Retirement {
  readonly name: RegExp
  readonly since?: number
  readonly before?: number
  readonly advice: string
  /** A value that asks for no more than the release does anyway. */
  readonly harmless?: RegExp
  /** The pattern also fits names that are still read, so the tree has the last word. */
  readonly isLoose?: boolean
}

/** It only words the advice and spares a search of the tree: a variable that the run used is never looked up here. */
export const RETIREMENTS: readonly Retirement[] = [
  {
    name: /^openshift_ip$/,
    since: 11,
    advice:
      "Each service takes the address of the host's default route. Make that the right interface, or set etcd_ip for etcd.",
  },
  {
    name: /^openshift_master_cluster_method$/,
    since: 9,
    advice: 'Masters are always clustered natively. Remove it.',
    harmless: /^native$/,
  },
  {
    name: /^openshift_use_dnsmasq$/,
    since: 11,
    advice: 'Every node runs dnsmasq. Remove it.',
    harmless: /^(true|yes)$/i,
  },
  {
    name: /^(containerized|openshift_use_system_containers)$/,
    since: 11,
    advice:
      'The node is installed from packages, except on Atomic Host, and the control plane runs in pods. Remove it.',
    harmless: /^(false|no)$/i,
  },
  {
    name: /^openshift_(prometheus|grafana)_/,
    since: 11,
    advice:
      'The monitoring operator has replaced these roles. Use the openshift_cluster_monitoring_operator_ variables.',
  },
  {
    name: /^template_service_broker_selector$/,
    since: 10,
    advice: 'The broker always runs on the masters. Remove it.',
  },
  {
    name: /^openshift_node_group(s|_name)$/,
    before: 10,
    advice: 'Node groups came with 3.10. Label the nodes with openshift_node_labels.',
  },
  {
    name: /_image_(prefix|version|basename)$|_(console|deployer|broker)_(prefix|version)$/,
    since: 10,
    advice: "Give the component's whole image in its _image variable, or let oreg_url and openshift_image_tag decide.",
    isLoose: true,
  },
]
