export const TEMPLATES = ['all-in-one', 'one-master', 'highly-available', 'disconnected'] as const
export type Template = (typeof TEMPLATES)[number]

type Role = 'all-in-one' | 'master' | 'infra' | 'compute'

interface Layout {
  readonly summary: string
  readonly masters: string
  readonly balancer?: string
  readonly nodes: Partial<Record<Role, string>>
}

const THREE_MASTERS = {
  masters: 'master[1:3].example.com',
  balancer: 'lb.example.com',
  nodes: { master: 'master[1:3].example.com', infra: 'infra[1:2].example.com', compute: 'node[1:3].example.com' },
}

const LAYOUTS: Record<Template, Layout> = {
  'all-in-one': {
    summary: 'One host that is master, etcd and node at once',
    masters: 'openshift.example.com',
    nodes: { 'all-in-one': 'openshift.example.com' },
  },
  'one-master': {
    summary: 'One master, one infra node and two compute nodes',
    masters: 'master.example.com',
    nodes: { master: 'master.example.com', infra: 'infra.example.com', compute: 'node[1:2].example.com' },
  },
  'highly-available': { summary: 'Three masters behind a load balancer', ...THREE_MASTERS },
  disconnected: { summary: 'Three masters, with every image from a registry on site', ...THREE_MASTERS },
}

/** Node groups came with 3.10. Before that, labels place the router and the registry. */
const LABELS: Record<Role, string> = {
  'all-in-one': ` openshift_node_labels="{'region': 'infra', 'node-role.kubernetes.io/compute': 'true'}" openshift_schedulable=true`,
  master: '',
  infra: ` openshift_node_labels="{'region': 'infra'}"`,
  compute: ` openshift_node_labels="{'region': 'primary'}"`,
}

const REGISTRY = 'registry.example.com:5000'

/** Before 3.10 `oreg_url` covers only the core, and each other component has a prefix of its own. */
function mirror(minor: number): string {
  const prefixes = [
    `openshift_service_catalog_image_prefix=${REGISTRY}/openshift3/ose-`,
    `ansible_service_broker_image_prefix=${REGISTRY}/openshift3/ose-`,
    `ansible_service_broker_etcd_image_prefix=${REGISTRY}/rhel7/`,
    `template_service_broker_prefix=${REGISTRY}/openshift3/${minor >= 9 ? 'ose-' : ''}`,
    ...(minor >= 9 ? [`openshift_web_console_prefix=${REGISTRY}/openshift3/ose-`] : []),
  ]
  const ofRelease =
    minor >= 10
      ? ['oreg_auth_user=CHANGE_ME', 'oreg_auth_password=CHANGE_ME']
      : [
          `openshift_docker_additional_registries=${REGISTRY}`,
          'openshift_docker_blocked_registries=registry.access.redhat.com,docker.io',
          ...prefixes,
        ]
  return `
# The site's registry.
oreg_url=${REGISTRY}/openshift3/ose-\${component}:\${version}
${ofRelease.join('\n')}
openshift_examples_modify_imagestreams=true
`
}

const BALANCED = `
# Both names must resolve to the load balancer.
openshift_master_cluster_method=native
openshift_master_cluster_hostname=api-int.example.com
openshift_master_cluster_public_hostname=console.example.com
`

/** A first inventory, in the form that this release of the installer wants. */
export function inventoryFrom(template: Template, release = '3.11'): string {
  const { summary, masters, balancer, nodes } = LAYOUTS[template]
  const minor = Number(release.split('.')[1])
  const hasNodeGroups = minor >= 10
  const disconnected = template === 'disconnected'
  const passwordFile = hasNodeGroups ? '' : ", 'filename': '/etc/origin/master/htpasswd'"
  const nodeLines = Object.entries(nodes).map(
    ([role, hosts]) =>
      hosts + (hasNodeGroups ? ` openshift_node_group_name=node-config-${role}` : LABELS[role as Role]),
  )
  return `# ${summary}. Replace the example.com names with your own.
[OSEv3:children]
masters
etcd
nodes
${balancer ? 'lb\n' : ''}
[OSEv3:vars]
ansible_user=root
openshift_deployment_type=${disconnected ? 'openshift-enterprise' : 'origin'}
openshift_release="${release}"

# Routes get names under this one, so it needs a wildcard DNS record.
openshift_master_default_subdomain=apps.example.com
openshift_master_identity_providers=[{'name': 'htpasswd_auth', 'login': 'true', 'challenge': 'true', 'kind': 'HTPasswdPasswordIdentityProvider'${passwordFile}}]
${balancer ? BALANCED : ''}${disconnected ? mirror(minor) : ''}
[masters]
${masters}

[etcd]
${masters}
${balancer ? `\n[lb]\n${balancer}\n` : ''}
[nodes]
${nodeLines.join('\n')}
`
}
