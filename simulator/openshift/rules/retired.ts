/** Variables that older inventories set, with the first release (3.`since`) that no longer reads them. */
export interface Retirement {
  readonly name: RegExp
  readonly since: number
  readonly advice: string
  /** A value that asks for no more than the release does anyway. */
  readonly harmless?: RegExp
}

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
    name: /^openshift_(hosted_)?(prometheus|grafana)_/,
    since: 11,
    advice:
      'The monitoring operator has replaced these roles. Use the openshift_cluster_monitoring_operator_ variables.',
  },
  {
    name: /_image_(prefix|version|basename)$|_(console|deployer|broker)_(prefix|version)$/,
    since: 10,
    advice: "Give the component's whole image in its _image variable, or let oreg_url and openshift_image_tag decide.",
  },
]
