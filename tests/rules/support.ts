import { join } from 'node:path'
import { simulate, writeTree } from '../support/simulate'

/** An installer in miniature: it writes the daemons' files and makes a few objects, and checks nothing. */
export const INSTALLER = join(import.meta.dirname, 'installer')

const HOSTS = `[masters]
master.example.com
[etcd]
master.example.com
[nodes]
master.example.com openshift_node_group_name=node-config-master
infra.example.com openshift_node_group_name=node-config-infra
node1.example.com openshift_node_group_name=node-config-compute
`

export interface Site {
  /** Lines for [OSEv3:vars]. */
  readonly vars?: string
  /** A text in the sound groups, and what replaces it. */
  readonly edit?: readonly [string, string]
  /** Lines after the groups. */
  readonly more?: string
  readonly facts?: object
  readonly images?: string
  readonly silenced?: Record<string, string>
  /** The whole inventory, in place of the one that the above give. */
  readonly inventory?: string
}

export const inventoryOf = ({ vars = '', edit = ['', ''], more = '' }: Site) =>
  `[OSEv3:children]\nmasters\netcd\nnodes\n[OSEv3:vars]\n${vars}\n${HOSTS.replace(...edit)}${more}\n`

export async function verdictOf(site: Site) {
  const { facts = {}, images, silenced, inventory = inventoryOf(site) } = site
  const folder = writeTree({ hosts: inventory, 'facts.json': JSON.stringify(facts), 'images.txt': images ?? '' })
  const { verdict } = await simulate({
    playbook: join(INSTALLER, 'site.yml'),
    inventories: [join(folder, 'hosts')],
    facts: [join(folder, 'facts.json')],
    images: images === undefined ? undefined : join(folder, 'images.txt'),
    silenced,
  })
  return verdict
}
