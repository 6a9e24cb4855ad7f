import { at, balancer, NODE1, ON_443, values, type Case } from './case'

const ldap = (fields: string) =>
  `[{'name': 'corp', 'provider': {'kind': 'LDAPPasswordIdentityProvider', 'attributes': {'id': ['dn']}, ${fields}}}]`
const WITH_CA = `openshift_master_identity_providers=${ldap("'url': 'ldaps://ldap/o=x', 'ca': 'corp_ldap_ca.crt'")}`
const MIRROR = 'oreg_url=mirror.example.com/openshift/origin-${component}:${version}'
const OFFLINE = `${MIRROR}\nopenshift_enable_origin_repo=False`
const NFS = 'openshift_hosted_registry_storage_kind=nfs'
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
  values('pod-too-large', 'more memory than the node has', 'openshift_hosted_router_memory', '16Gi', '4G', {
    facts: { '*': { ansible_memtotal_mb: 8000 } },
  }),
  values(
    'node-config-key-ignored',
    'a mistyped key',
    'openshift_node_edits',
    "{'dnsIp': '192.0.2.1'}",
    "{'dnsIP': '192.0.2.1'}",
  ),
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
