import type { Site } from '../support'
import { at, balancer, facts, NODE1, ON_443, values, type Case } from './case'

const SECOND_MASTER: Site = {
  edit: ['[etcd]', 'second.example.com\n[etcd]'],
  more: 'second.example.com openshift_node_group_name=node-config-master',
}

export const HOST_CASES: readonly Case[] = [
  {
    id: 'not-a-node',
    what: 'a master outside [nodes]',
    cause: 'nodes',
    wrong: { edit: SECOND_MASTER.edit },
    sound: { ...SECOND_MASTER, vars: 'openshift_master_cluster_hostname=api.example.com' },
  },
  {
    id: 'master-label-mismatch',
    what: 'a master in the compute group',
    cause: 'openshift_node_group_name',
    wrong: { edit: ['config-master', 'config-compute'] },
    sound: { edit: ['config-master', 'config-all-in-one'] },
  },
  {
    id: 'group-ignored',
    what: 'a mistyped group',
    cause: 'glusterf',
    wrong: { more: `[glusterf]\n${NODE1}` },
    sound: { more: `[rack_one]\n${NODE1}` },
  },
  {
    id: 'group-outside-cluster',
    what: 'a group outside OSEv3',
    cause: 'lb',
    wrong: { vars: ON_443, more: '[lb]\nlb.example.com' },
    sound: { vars: ON_443, more: balancer('lb.example.com') },
  },
  {
    id: 'etcd-even',
    what: 'two members',
    cause: 'etcd',
    wrong: { more: `[etcd]\n${NODE1}` },
    sound: { more: `[etcd]\n${NODE1}\ninfra.example.com` },
  },
  {
    id: 'masters-without-shared-name',
    what: 'two masters and no name',
    cause: 'openshift_master_cluster_hostname',
    wrong: SECOND_MASTER,
    sound: { ...SECOND_MASTER, vars: 'openshift_master_cluster_hostname=api.example.com' },
  },
  {
    id: 'control-host-over-ssh',
    what: 'a node that is the control host',
    cause: 'ansible_connection',
    wrong: { facts: { localhost: { ansible_fqdn: 'node1.example.com' } } },
    sound: {
      facts: { localhost: { ansible_fqdn: 'node1.example.com' } },
      edit: [NODE1, `${NODE1}ansible_connection=local `],
    },
  },
  values('several-local-hosts', 'a local connection for all', 'ansible_connection', 'local', 'ssh'),
  values('no-root', 'an ordinary user', 'ansible_become', 'False', 'True', { vars: 'ansible_user=centos' }),
  values('sudo-on-control-host', 'an ordinary user on the control host', 'ansible_become', 'True', 'False', {
    facts: { localhost: { ansible_user_id: 'ada' } },
  }),
  facts('name-resolves-wrongly', 'a name that gives loopback', 'resolves_to', '127.0.1.1', '192.0.2.7'),
  facts('name-resolves-wrongly', 'a name that gives nothing', 'resolves_to', null, '192.0.2.7'),
  facts(
    'name-resolves-wrongly',
    'a name that gives a floating address',
    'resolves_to',
    '203.0.113.7',
    '192.0.2.7',
    at('192.0.2.7'),
  ),
  values('address-not-on-host', 'an address of no interface', 'etcd_ip', '192.0.2.9', '192.0.2.2', {
    facts: { 'master.example.com': { ansible_all_ipv4_addresses: ['192.0.2.1', '192.0.2.2'] } },
  }),
  facts(
    'node-name-unusable',
    'a host still named localhost',
    'ansible_fqdn',
    'localhost.localdomain',
    'Node1.example.com',
  ),
  {
    id: 'nodes-share-an-address',
    what: 'one default address for all',
    cause: 'ansible_default_ipv4',
    wrong: { facts: { '*': at('10.0.2.15') } },
    sound: { facts: { 'node1.example.com': at('10.0.2.15') } },
  },
  values(
    'wildcard-covers-hosts',
    "routes in the hosts' domain",
    'openshift_master_default_subdomain',
    'example.com',
    'apps.example.com',
  ),
]
