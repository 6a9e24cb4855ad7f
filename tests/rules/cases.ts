import type { FindingId } from '../../simulator/openshift/rules'
import type { Site } from './support'

/** A mistake, the first cause that its finding must name, and the nearest inventory with nothing wrong. */
interface Case {
  readonly id: FindingId
  readonly what: string
  readonly cause: string
  readonly wrong: Site
  readonly sound: Site
}

/** A variable with a wrong value and a sound one, beside whatever else the case needs. */
function values(id: FindingId, what: string, name: string, wrong: string, sound: string, site: Site = {}): Case {
  const giving = (value: string): Site => ({ ...site, vars: `${site.vars ?? ''}\n${name}=${value}` })
  return { id, what, cause: name, wrong: giving(wrong), sound: giving(sound) }
}

/** A fact of node1 with a wrong value and a sound one. */
function facts(id: FindingId, what: string, name: string, wrong: unknown, sound: unknown, others = {}): Case {
  const stating = (value: unknown): Site => ({ facts: { 'node1.example.com': { ...others, [name]: value } } })
  return { id, what, cause: name, wrong: stating(wrong), sound: stating(sound) }
}

const ldap = (fields: string) =>
  `[{'name': 'corp', 'provider': {'kind': 'LDAPPasswordIdentityProvider', 'attributes': {'id': ['dn']}, ${fields}}}]`
const WITH_CA = `openshift_master_identity_providers=${ldap("'url': 'ldaps://ldap/o=x', 'ca': 'corp_ldap_ca.crt'")}`
const MIRROR = 'oreg_url=mirror.example.com/openshift/origin-${component}:${version}'
const OFFLINE = `${MIRROR}\nopenshift_enable_origin_repo=False`
const ON_443 = 'openshift_master_api_port=443\nopenshift_master_console_port=443'
const NFS = 'openshift_hosted_registry_storage_kind=nfs'
const NODE1 = 'node1.example.com '
const SECOND_MASTER: Site = {
  edit: ['[etcd]', 'second.example.com\n[etcd]'],
  more: 'second.example.com openshift_node_group_name=node-config-master',
}
const at = (address: string, more = {}) => ({ ansible_default_ipv4: { address, ...more } })
const balancer = (host: string) => `[lb]\n${host}\n[OSEv3:children]\nlb`
const images = (...names: string[]) => names.map((name) => `docker.io/openshift/origin-${name}:v3.11.0`).join('\n')

export const CLUSTER_CASES: readonly Case[] = [
  values(
    'selector-matches-no-node',
    'a label that no node has',
    'openshift_hosted_router_selector',
    "{'region': 'infra'}",
    "{'node-role.kubernetes.io/compute': 'true'}",
  ),
  {
    id: 'selector-matches-no-node',
    what: 'a matching node that is unschedulable',
    cause: 'openshift_schedulable',
    wrong: { edit: ['infra.example.com', 'infra.example.com openshift_schedulable=False'] },
    sound: { edit: ['infra.example.com', 'infra.example.com openshift_schedulable=True'] },
  },
  values('too-few-nodes', 'more routers than nodes', 'openshift_hosted_router_replicas', '2', '1'),
  values(
    'no-node-for-applications',
    'a default selector that matches nothing',
    'osm_default_node_selector',
    'region=primary',
    'node-role.kubernetes.io/infra=true',
  ),
  values(
    'master-config-refused',
    'capitals in the subdomain',
    'openshift_master_default_subdomain',
    'Apps.example.com',
    'apps-1.example.com',
  ),
  values(
    'master-config-refused',
    'an argument that is not a list',
    'osm_api_server_args',
    "{'max-requests-inflight': 400}",
    "{'max-requests-inflight': ['400']}",
  ),
  values('master-config-refused', 'a subnet larger than its network', 'osm_host_subnet_length', '24', '8'),
  values(
    'master-config-refused',
    'a network with no prefix length',
    'osm_cluster_network_cidr',
    '10.64.0.0',
    '10.64.0.0/14',
  ),
  values(
    'master-config-refused',
    'ldaps without TLS',
    'openshift_master_identity_providers',
    ldap("'url': 'ldaps://ldap/o=x', 'insecure': True"),
    ldap("'url': 'ldap://ldap/o=x?uid?sub?(a=b)', 'insecure': True"),
  ),
  values(
    'node-config-refused',
    'a number for a kubelet argument',
    'openshift_node_kubelet_args',
    "{'max-pods': [40]}",
    "{'max-pods': ['40']}",
  ),
  values(
    'node-config-refused',
    'a mistyped kubelet argument',
    'openshift_node_kubelet_args',
    "{'max-pod': ['40']}",
    "{'pod-max-pids': ['40']}",
  ),
  {
    id: 'config-file-absent',
    what: 'a CA file that nothing writes',
    cause: 'openshift_master_identity_providers',
    wrong: { vars: WITH_CA },
    sound: { vars: `${WITH_CA}\nopenshift_master_ldap_ca=text` },
  },
  values('object-refused', 'a size in GB', 'openshift_hosted_registry_storage_volume_size', '40GB', '40G', {
    vars: NFS,
  }),
  {
    id: 'port-clash',
    what: 'the router beside the API on 443',
    cause: 'openshift_master_api_port',
    wrong: { vars: `${ON_443}\nopenshift_hosted_router_selector={'node-role.kubernetes.io/master': 'true'}` },
    sound: { vars: ON_443 },
  },
  {
    id: 'port-clash',
    what: 'the load balancer on a master',
    cause: 'lb',
    wrong: { more: balancer('master.example.com') },
    sound: { more: balancer('node1.example.com') },
  },
  values('networks-overlap', 'pods over services', 'osm_cluster_network_cidr', '172.28.0.0/14', '172.24.0.0/14'),
  {
    id: 'networks-overlap',
    what: "services over Docker's bridge",
    cause: 'openshift_portal_net',
    wrong: { vars: 'openshift_portal_net=172.17.0.0/16' },
    sound: { vars: 'openshift_portal_net=172.17.0.0/16\nopenshift_docker_options=--bip=192.168.99.1/24' },
  },
  {
    id: 'network-covers-host',
    what: 'a host inside the pod network',
    cause: 'osm_cluster_network_cidr',
    wrong: { edit: [NODE1, `${NODE1}ansible_host=10.131.0.5 `] },
    sound: { edit: [NODE1, `${NODE1}ansible_host=10.132.0.5 `] },
  },
  values(
    'pod-network-too-small',
    'two subnets for three nodes',
    'osm_cluster_network_cidr',
    '10.128.0.0/22',
    '10.128.0.0/21',
  ),
  values('no-pod-network', 'the SDN turned off', 'openshift_use_openshift_sdn', 'False', 'True'),
  values('sdn-mtu-too-large', 'no room for VXLAN', 'openshift_node_sdn_mtu', '1450', '1410', {
    facts: { 'master.example.com': at('192.0.2.1', { mtu: 1460 }) },
  }),
  values('cloud-provider-mismatch', "another cloud's machines", 'openshift_cloudprovider_kind', 'aws', 'vsphere', {
    facts: { '*': { ansible_system_vendor: 'VMware, Inc.' } },
  }),
  values('console-port-differs', 'a port for the console alone', 'openshift_master_console_port', '443', '8443'),
  values(
    'named-certificate-on-internal-name',
    'a wildcard over the master',
    'openshift_master_named_certificates',
    "[{'names': ['*.example.com']}]",
    "[{'names': ['console.example.com']}]",
  ),
  values(
    'image-malformed',
    'placeholders in angle brackets',
    'oreg_url',
    'quay.io/o/origin-$<component>:$<version>',
    'quay.io/o/origin-${component}:${version}',
  ),
  values(
    'image-malformed',
    'capitals in a path',
    'openshift_hosted_router_image',
    'quay.io/Team/router:v1',
    'quay.io/team/router:V1',
  ),
  {
    id: 'image-missing',
    what: 'a list without the router',
    cause: 'images',
    wrong: { images: images('pod', 'deployer') },
    sound: { images: images('pod', 'deployer', 'router') },
  },
  values(
    'image-escapes-mirror',
    'one public image',
    'openshift_hosted_router_image',
    'quay.io/team/router:v1',
    'mirror.example.com/team/router:v1',
    { vars: OFFLINE },
  ),
  {
    id: 'public-repository-added',
    what: 'a mirror beside the public repository',
    cause: 'openshift_enable_origin_repo',
    wrong: { vars: MIRROR },
    sound: { vars: OFFLINE },
  },
  values('storage-kind-unknown', 'a kind that nothing handles', 'openshift_hosted_registry_storage_kind', 'nsf', 'nfs'),
  values(
    'claim-without-volume',
    'dynamic storage with no class',
    'openshift_hosted_registry_storage_kind',
    'dynamic',
    'nfs',
  ),
]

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

export const VARIABLE_CASES: readonly Case[] = [
  {
    id: 'mistyped-variable',
    what: 'two letters swapped',
    cause: 'openshift_protal_net',
    wrong: { vars: 'openshift_protal_net=172.31.0.0/16' },
    sound: { vars: 'openshift_protal_net=172.31.0.0/16\nopenshift_portal_net={{ openshift_protal_net }}' },
  },
  {
    id: 'mistyped-variable',
    what: "a slip in one of Ansible's own",
    cause: 'ansible_usr',
    wrong: { vars: 'ansible_usr=root' },
    sound: { vars: 'ansible_user=root' },
  },
  {
    id: 'retired-variable',
    what: 'a choice that is gone',
    cause: 'openshift_use_dnsmasq',
    wrong: { vars: 'openshift_use_dnsmasq=False' },
    sound: { vars: 'openshift_use_dnsmasq=True' },
  },
  {
    id: 'unread-variable',
    what: 'a name that the tree lacks',
    cause: 'openshift_unicorn_colour',
    wrong: { vars: 'openshift_unicorn_colour=red' },
    sound: { vars: 'openshift_hosted_registry_storage_volume_size=5Gi' },
  },
  {
    id: 'variable-on-wrong-hosts',
    what: "a master's setting on a node",
    cause: 'osm_host_subnet_length',
    wrong: { edit: [NODE1, `${NODE1}osm_host_subnet_length=8 `] },
    sound: { more: '[masters:vars]\nosm_host_subnet_length=8' },
  },
  {
    id: 'feature-not-delivered',
    what: 'a part of a feature that is off',
    cause: 'openshift_logging_install_eventrouter',
    wrong: { vars: 'openshift_logging_install_eventrouter=True' },
    sound: { vars: 'openshift_logging_install_eventrouter=True\nopenshift_logging_install_logging=True' },
  },
  values(
    'value-changed-type',
    'the text "false" in a condition',
    'openshift_logging_install_eventrouter',
    'false',
    'False',
    { vars: 'openshift_logging_install_logging=True' },
  ),
  values('value-changed-type', 'text that reads as a number', 'openshift_master_ldap_ca', '12e3', '"12e3"'),
]
