import type { HostRow, HostsAnswer } from '../../../simulator/queries/hosts'

export const NO_HOSTS: HostsAnswer = { hosts: [], groups: [], nodeGroups: [] }

export type Tier = 'balancers' | 'masters' | 'etcd' | 'infra' | 'compute' | 'storage' | 'others'

/** By its labels or, where the run did not get as far as labelling it, by its node group's name. */
function hasNodeRole({ labels, nodeGroup = '' }: HostRow, role: 'infra' | 'compute'): boolean {
  if (labels.length === 0) return nodeGroup.includes(role) || nodeGroup.endsWith('all-in-one')
  return labels.includes(`node-role.kubernetes.io/${role}=true`) || labels.includes(`region=${role}`)
}

/** A host is in each tier whose work it does. */
export function tiersOf(hosts: readonly HostRow[]): Record<Tier, HostRow[]> {
  const inGroup = (pattern: RegExp): HostRow[] =>
    hosts.filter(({ allGroups }) => allGroups.some((group) => pattern.test(group)))
  const nodes = inGroup(/^(new_)?nodes$/)
  const masters = inGroup(/^(new_)?masters$/)
  const tiers = {
    balancers: inGroup(/^lb$/),
    masters,
    etcd: inGroup(/^(new_)?etcd$/),
    infra: nodes.filter((node) => hasNodeRole(node, 'infra')),
    compute: nodes.filter(
      (node) => hasNodeRole(node, 'compute') || !(hasNodeRole(node, 'infra') || masters.includes(node)),
    ),
    storage: inGroup(/^(nfs|glusterfs|glusterfs_registry)$/),
  }
  const placed = new Set(Object.values(tiers).flat())
  return { ...tiers, others: hosts.filter((host) => !placed.has(host)) }
}
