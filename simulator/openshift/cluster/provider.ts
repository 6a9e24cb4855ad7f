import { pyStr } from '../../values'
import type { HostTask } from '../../world'

/** Hosts in the cloud that the inventory names. Each has the name and address that it reports, and public ones if stated. */

/** The facts by which openshift_facts recognises a cloud. */
export const CLOUD_FACTS = new Map<string, Readonly<Record<string, string>>>([
  ['aws', { ansible_virtualization_type: 'xen', ansible_product_version: '4.2.amazon' }],
  ['gce', { ansible_system_vendor: 'Google', ansible_bios_version: 'Google' }],
])

/** A host as it is seen from beyond the NAT. */
interface Outside {
  readonly ip?: string
  readonly hostname?: string
}

const GCE = 'http://metadata.google.internal/computeMetadata/v1/'
const AWS = 'http://169.254.169.254/latest/meta-data/'

function gceMetadata(address: string, hostname: string, publicIp = address): string {
  const networkInterfaces = [
    { ip: address, network: 'default', accessConfigs: [{ externalIp: publicIp }], forwardedIps: [] },
  ]
  return JSON.stringify({
    instance: { hostname, zone: 'modelled-zone', networkInterfaces },
    project: { attributes: {} },
  })
}

/** AWS serves a tree: a path gives its value, or the names below it. */
function awsMetadata(address: string, hostname: string, path: string, outside: Outside): string {
  const values = new Map([
    ...(outside.ip ? [['public-ipv4', outside.ip] as const] : []),
    ...(outside.hostname ? [['public-hostname', outside.hostname] as const] : []),
    ['local-ipv4', address],
    ['local-hostname', hostname],
    ['placement/availability-zone', 'modelled-zone'],
    ['network/interfaces/macs/0/device-number', '0'],
    ['network/interfaces/macs/0/local-ipv4s', address],
  ])
  const below = [...values.keys()].filter((key) => key.startsWith(path)).map((key) => key.slice(path.length))
  return values.get(path) ?? [...new Set(below.map((rest) => rest.replace(/\/.*/, '/')))].join('\n')
}

/** What a metadata service would answer. Nothing is contacted. */
export function cloudMetadata(task: HostTask, url: string): string | undefined {
  if (!url.startsWith(GCE) && !url.startsWith(AWS)) return undefined
  const { address, fqdn } = task.facts
  task.assumption = "The cloud's metadata service gives each host the name and address that the host reports."
  const stated = task.world.options.site.statedFacts(task.call.target)
  const [ip, hostname] = ['cloud_public_ip', 'cloud_public_hostname'].map(
    (key) => pyStr(stated.get(key) ?? '') || undefined,
  )
  return url.startsWith(GCE)
    ? gceMetadata(address, fqdn, ip)
    : awsMetadata(address, fqdn, url.slice(AWS.length), { ip, hostname })
}
