import { didYouMean } from '../../base/text'
import { CLUSTER_GROUP, ROLE_GROUPS } from '../groups'
import { isBefore } from '../tree'
import { listed, type Observation, type Remedy, type Rule } from './rule'
import { blameGroup, blameIfSet, blameVariable } from './views/blame'
import type { Install } from './views/install'
import { workloads } from './views/workloads'

function outside(install: Install, group: string, other: string): string[] {
  const others = new Set(install.members(other))
  return install.members(group).filter((host) => !others.has(host))
}

export const mastersOutsideNodes = (install: Install): string[] => outside(install, 'masters', 'nodes')

function joiningNodes(install: Install, hosts: readonly string[], nodeGroup: string): Remedy {
  const hasNodeGroups = !isBefore(install.simulated.tree, 10)
  return {
    title: `Add ${listed(hosts)} to [nodes]`,
    changes: hosts.flatMap((host): Remedy['changes'] => [
      { kind: 'add-host', host, group: 'nodes' },
      ...(hasNodeGroups && !install.definition('openshift_node_group_name', host)
        ? [
            {
              kind: 'set',
              owner: { kind: 'host', name: host },
              name: 'openshift_node_group_name',
              value: nodeGroup,
            } as const,
          ]
        : []),
    ]),
  }
}

function* mustBeNodes(install: Install): Generator<Observation> {
  const isNative = (group: string): boolean =>
    install.flag(`openshift_storage_${group}_is_native`) ??
    install.flag('openshift_storage_glusterfs_is_native') ??
    true
  const needs = [
    ['masters', 'master', isBefore(install.simulated.tree, 10) ? "reach the pods' network" : 'run the control plane'],
    ...['glusterfs', 'glusterfs_registry']
      .filter(isNative)
      .map((group) => [group, 'glusterfs', 'run their GlusterFS pods']),
  ]
  for (const [group = '', phase = '', purpose] of needs) {
    const hosts = outside(install, group, 'nodes')
    if (hosts.length === 0 || install.phase(phase) === null) continue
    yield {
      id: 'not-a-node',
      subject: group,
      phase,
      message: `[nodes] lacks ${listed(hosts)}. Hosts in [${group}] need the node service to ${purpose}.`,
      seen: `${listed(hosts)} in [${group}] and not in [nodes]`,
      wanted: `each host of [${group}] in [nodes] too`,
      mild: group === 'masters' && isBefore(install.simulated.tree, 9),
      culprits: [blameGroup(install, 'nodes'), blameGroup(install, group)],
      remedy: joiningNodes(install, hosts, group === 'masters' ? 'node-config-master' : 'node-config-compute'),
    }
  }
}

/** From 3.10 on, a node's role is its node group's label, and nothing ties that to [masters]. */
function* masterLabels(install: Install): Generator<Observation> {
  const { cluster, tree } = install.simulated
  if (isBefore(tree, 10)) return
  const masters = new Set(install.members('masters'))
  const odd = cluster.nodes
    .all()
    .filter(
      ({ host, labels, group }) =>
        group && masters.has(host) !== (labels.get('node-role.kubernetes.io/master') === 'true'),
    )
  if (!odd[0]) return
  const { host, group } = odd[0]
  const catalog = install.view(workloads).find(({ object }) => object.namespace === 'kube-service-catalog')
  const mismatch = masters.has(host)
    ? 'is in [masters], and its node group lacks'
    : 'is not in [masters], and its node group has'
  yield {
    id: 'master-label-mismatch',
    subject: host,
    phase: masters.has(host) ? install.phase('master') : (catalog?.phase ?? null),
    message: `${host} ${mismatch} the master label. The pods that are meant for masters go by that label.`,
    seen: `${host} in the node group ${group}`,
    wanted: 'the master label on the hosts of [masters], and on no others',
    mild: masters.has(host) ? odd.length < masters.size : !catalog,
    culprits: [
      blameVariable(install, 'openshift_node_group_name', host),
      ...blameIfSet(install, ['openshift_node_groups']),
      blameGroup(install, 'masters'),
    ],
  }
}

function* ignoredGroups(install: Install): Generator<Observation> {
  const { groups } = install.simulated.inventory
  const base = { id: 'group-ignored', phase: null } as const
  const absent = ROLE_GROUPS.filter((group) => install.members(group).length === 0)
  for (const [name, { hosts, children }] of groups) {
    const isKnown = ROLE_GROUPS.includes(name) || name === 'all' || hosts.length + children.length === 0
    const meant = isKnown
      ? undefined
      : (absent.find((group) => group === name.toLowerCase()) ??
        didYouMean(
          name,
          absent.filter(({ length }) => length > 3),
        ))
    const isScaleUp =
      /^new_(masters|nodes|etcd)$/.test(name) && hosts.length > 0 && outside(install, name, name.slice(4)).length > 0
    if (meant) {
      const message = `The installer reads no group [${name}]. Did you mean [${meant}]?`
      yield {
        ...base,
        subject: name,
        message,
        seen: `[${name}]`,
        wanted: `[${meant}]`,
        culprits: [blameGroup(install, name), blameGroup(install, meant)],
      }
    } else if (
      isScaleUp &&
      install.simulated.cluster.isInstalled &&
      !install.simulated.run.plays.some(({ playbooks }) => /scaleup/.test(playbooks[0] ?? ''))
    ) {
      const message = `Only a scale-up installs the hosts of [${name}]. This playbook leaves them out of the cluster.`
      yield {
        ...base,
        subject: name,
        message,
        seen: `hosts in [${name}]`,
        wanted: `hosts in [${name.slice(4)}]`,
        culprits: [blameGroup(install, name)],
      }
    }
  }
}

function* outsideCluster(install: Install): Generator<Observation> {
  if (!install.settings.some(({ owner }) => owner.name === CLUSTER_GROUP)) return
  for (const group of ROLE_GROUPS) {
    const hosts = outside(install, group, CLUSTER_GROUP)
    if (hosts.length === 0) continue
    yield {
      id: 'group-outside-cluster',
      subject: group,
      phase: null,
      message: `[${group}] is not a child of [${CLUSTER_GROUP}], so none of the cluster's variables reach ${listed(hosts)}.`,
      seen: `no ${group} under [${CLUSTER_GROUP}:children]`,
      wanted: `${group} under [${CLUSTER_GROUP}:children]`,
      culprits: [blameGroup(install, group), blameGroup(install, CLUSTER_GROUP)],
      remedy: {
        title: `Make it a child of ${CLUSTER_GROUP}`,
        changes: [{ kind: 'add-group', group, parent: CLUSTER_GROUP }],
      },
    }
  }
}

export const groupMembership: Rule = (install) =>
  [mustBeNodes, masterLabels, ignoredGroups, outsideCluster].flatMap((check) => [...check(install)])
