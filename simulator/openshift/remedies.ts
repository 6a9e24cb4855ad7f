import { setting, settingOf, type Remedy, type Symptoms } from '../explain/remedies'
import type { Cause } from '../explain/verdict'
import { hostsOfGroup } from '../inventory'
import type { InventoryChange } from '../inventory/edit'
import { dict, pyStr } from '../values'
import { parseLabels } from './cluster/selectors'

type Remedies = (symptoms: Symptoms) => Remedy[]

const INSTALLED = 'OSEv3'
const NODE_GROUP = 'openshift_node_group_name'
const INFRA_LABEL = 'node-role.kubernetes.io/infra'

const members = ({ inventory }: Symptoms, group: string): string[] => hostsOfGroup(group, inventory.groups)

const leading = ({ causes }: Symptoms, wanted: RegExp): Cause | undefined =>
  causes.slice(0, 3).find(({ name }) => wanted.test(name))

const fillGroup = (group: string, hosts: readonly string[]): InventoryChange[] => [
  { kind: 'add-group', group, parent: INSTALLED },
  ...hosts.map((host) => ({ kind: 'add-host', host, group }) as const),
]

const removedVariables: Remedies = ({ message, settings }) => {
  const removed = settings.filter(({ name }) => message.includes(`${name} is replaced by`))
  const changes = removed.flatMap(({ name, owner: { kind, name: owner } }): InventoryChange[] =>
    kind === 'extra' ? [] : [{ kind: 'unset', owner: { kind, name: owner }, name }],
  )
  return [{ title: `Remove ${[...new Set(removed.map(({ name }) => name))].join(', ')}`, changes }]
}

const storageHost: Remedies = (symptoms) => {
  const [master] = members(symptoms, 'masters')
  const isWanted = /storage host/i.test(symptoms.message) && members(symptoms, 'nfs').length === 0
  return isWanted && master ? [{ title: `Add an nfs group with ${master}`, changes: fillGroup('nfs', [master]) }] : []
}

const etcdHosts: Remedies = (symptoms) => {
  const isWanted = leading(symptoms, /^etcd$/) && members(symptoms, 'etcd').length === 0
  return isWanted
    ? [{ title: 'Run etcd on the masters', changes: fillGroup('etcd', members(symptoms, 'masters')) }]
    : []
}

const nodeGroups: Remedies = (symptoms) => {
  if (leading(symptoms, /^openshift_node_group_name$/)?.kind !== 'missing-variable') return []
  const owners = symptoms.settings.filter(({ name }) => name === NODE_GROUP).map(({ owner }) => owner)
  const given = new Set(owners.flatMap(({ kind, name }) => (kind === 'group' ? members(symptoms, name) : name)))
  const masters = new Set(members(symptoms, 'masters'))
  const lacking = members(symptoms, 'nodes').filter((host) => !given.has(host))
  const groupOf = (host: string): string => (masters.has(host) ? 'node-config-master' : 'node-config-compute')
  const [first = ''] = lacking
  const title =
    lacking.length === 1 ? `Put ${first} in ${groupOf(first)}` : `Give ${lacking.length} nodes the standard node groups`
  return [
    {
      title,
      changes: lacking.map((name) => ({
        kind: 'set',
        owner: { kind: 'host', name },
        name: NODE_GROUP,
        value: groupOf(name),
      })),
    },
  ]
}

/** Only the router's and the registry's selectors are `key=value`. Those of the other components are dictionaries. */
const selectors: Remedies = (symptoms) => {
  const cause = leading(symptoms, /node_?selector$/)
  const set = cause && settingOf(symptoms, cause)
  if (!cause || cause.name.startsWith('osm_')) return []
  if (typeof set?.value === 'string' && /^[\w./-]+=/.test(set.value)) {
    return [{ title: `Write ${set.name} as a dictionary`, changes: setting(set, new Map(parseLabels(set.value))) }]
  }
  if (!symptoms.settings.some(({ name, value }) => name === NODE_GROUP && /infra|all-in-one/.test(pyStr(value))))
    return []
  const value = dict({ [INFRA_LABEL]: 'true' })
  return [
    { title: `Have ${cause.name} select the infra nodes`, changes: [{ kind: 'assign', name: cause.name, value }] },
  ]
}

/** The edits that mend the installer's commonest failures. One without changes does not apply. */
export const installerRemedies: Remedies = (symptoms) =>
  [removedVariables, storageHost, etcdHosts, nodeGroups, selectors].flatMap((remedies) => remedies(symptoms))
