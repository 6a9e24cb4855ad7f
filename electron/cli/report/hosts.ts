import type { IdentityValue } from '../../../simulator/openshift/identity'
import type { HostRow, HostsAnswer } from '../../../simulator/queries/hosts'
import type { Identities } from '../../../simulator/queries/identities'
import { aside, code, mark, markup, section, table, type Content } from './markup'

/** From the way in to the disks. A host is drawn in the first row that has one of its groups, or else the last. */
const ROWS: readonly (readonly [string, RegExp])[] = [
  ['Load balancer', /^lb$/],
  ['Control plane', /^(new_)?(masters|etcd)$/],
  ['Nodes', /^(new_)?nodes$/],
  ['Storage', /^(nfs|glusterfs|glusterfs_registry)$/],
]

const rowOf = ({ allGroups }: HostRow): string =>
  ROWS.find(([, groups]) => allGroups.some((group) => groups.test(group)))?.[0] ?? 'Hosts'

/** Hosts that are alike share a box. */
function boxes(hosts: readonly HostRow[]): Content {
  const alike = new Map<string, HostRow[]>()
  for (const host of hosts) {
    const kind = [host.groups.join(', '), host.nodeGroup ?? host.writtenLabels.join(', ')].filter(Boolean).join(' · ')
    alike.set(kind, [...(alike.get(kind) ?? []), host])
  }
  const line = ({ name, fails }: HostRow): Content => markup`<div>${code(name)} ${fails && mark('fail', 'fails')}</div>`
  return [...alike].map(([kind, members]) => markup`<div class="box">${aside(kind)}${members.map(line)}</div>\n`)
}

export function topologySection({ hosts, apiName, appsDomain }: HostsAnswer): Content {
  const entrance = (title: string, name?: string): Content =>
    name && markup`<div class="box">${aside(title)}${code(name)}</div>`
  const rows: [string, Content][] = [
    [
      'Way in',
      (apiName ?? appsDomain) && [
        entrance('API and console', apiName),
        entrance('Applications', appsDomain && `*.${appsDomain}`),
      ],
    ],
    ...[...ROWS.map(([title]) => title), 'Hosts'].map((title): [string, Content] => {
      const members = hosts.filter((host) => rowOf(host) === title)
      return [title, members.length > 0 && boxes(members)]
    }),
  ]
  return section(
    'Topology',
    rows.map(([title, row]) => row && markup`<div class="tier"><h3>${title}</h3><div>${row}</div></div>\n`),
  )
}

function identity(host: string, { detected, effective = detected, source, override }: IdentityValue): Content {
  // An address that the model invented must not end up in a firewall request.
  if (effective === undefined || (source === 'made-up' && override === undefined)) return aside('not known')
  const basis = override === undefined ? source : 'set in the inventory'
  return effective === host ? aside(`same, ${basis}`) : [code(effective), aside(basis)]
}

export function identitySection({ fields, hosts }: Identities): Content {
  const rows = hosts.map(({ host, values }) => [code(host), ...fields.map(({ id }) => identity(host, values[id]))])
  return section('Host identities', table(['Host', ...fields.map(({ title }) => title)], rows) || 'This run sets none.')
}
