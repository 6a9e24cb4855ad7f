import { join } from 'node:path'
import type { PredictRequest } from '../../simulator/predict'
import { runQuery } from '../../simulator/queries'
import { simulate, writeTree } from '../support/simulate'

const phase = (id: string, hosts: string, tasks: string) => `
- hosts: masters
  gather_facts: false
  tasks:
    - set_stats: { data: { installer_phase_${id}: { title: ${id}, playbook: playbooks/${id}.yml, status: In Progress } } }
- hosts: ${hosts}
  tasks:${tasks}
- hosts: masters
  gather_facts: false
  tasks:
    - set_stats: { data: { installer_phase_${id}: { status: Complete } } }
`

const put = (dest: string, content: object) => `
    - file: { path: ${dest.replace(/\/[^/]*$/, '')}, state: directory }
    - copy: { dest: ${dest}, content: "{{ content | to_yaml }}" }
      vars: { content: ${JSON.stringify(content)} }`

const apply = (namespace: string, ...items: object[]) =>
  `${put('/tmp/made/objects.yaml', { kind: 'List', items })}
    - command: oc apply -n ${namespace} -f /tmp/made/objects.yaml`

const expand = (component: string) => `format.replace('\${component}', '${component}').replace('\${version}', tag)`
const image = (component: string) => `{{ ${expand(component)} }}`
const workload = (kind: string, name: string, container: object, metadata = {}) => ({
  ...{ kind, metadata: { name, ...metadata } },
  spec: { template: { spec: { containers: [{ name, ...container }] } } },
})
const stream = (name: string, from: string) => ({
  ...{ kind: 'ImageStream', metadata: { name } },
  spec: { tags: [{ name: 'v1', from: { kind: 'DockerImage', name: from } }] },
})
const TRIGGER = '[{"from":{"name":"node:v1"},"fieldPath":"spec.template.spec.containers[?(@.name==\\"sdn\\")].image"}]'
const CONSOLE = {
  ...{ kind: 'Template', metadata: { name: 'console' }, parameters: [{ name: 'IMAGE' }] },
  objects: [workload('Deployment', 'console', { image: '${IMAGE}' })],
}

/** An installer in miniature, which names an image in each of the ways that the real one does. */
export const INSTALLER = {
  'ansible.cfg': '',
  'playbooks/library/oc_adm_manage_node.py': `from ansible.module_utils.basic import AnsibleModule
AnsibleModule(argument_spec=dict(node=dict(), schedulable=dict())).exit_json()
`,
  'openshift-ansible.spec': 'Version: 3.11.0\n',
  'roles/openshift_facts/defaults/main.yml': 'default: registry.redhat.io/openshift3/ose-${component}:${version}\n',
  'playbooks/group_vars/all.yml': `
format: "{{ oreg_url | default('registry.redhat.io/openshift3/ose-\${component}:\${version}') }}"
tag: "{{ openshift_image_tag | default('v3.11') }}"
`,
  'playbooks/prerequisites.yml': `
- hosts: nodes
  tasks:
    - fail: { msg: not for new hosts }
      when: openshift_kubelet_name_override is defined and openshift_cloudprovider_kind | default('') != 'azure'
    - package: { name: [docker, skopeo] }
    - copy:
        dest: /etc/yum.repos.d/paas.repo
        content: "[on]\\nbaseurl=http://repo.example.org/on/\\n[off]\\nbaseurl=http://repo.example.org/off/\\nenabled=0\\n"
`,
  'playbooks/deploy_cluster.yml': ['node', 'master', 'hosted', 'monitoring']
    .map((id) => `- import_playbook: ${id}.yml\n`)
    .join(''),
  'playbooks/node.yml': phase(
    'node',
    'nodes',
    `
    - set_fact:
        openshift:
          common:
            hostname: "{{ openshift_kubelet_name_override | default(ansible_fqdn) }}"
            ip: "{{ ansible_default_ipv4.address }}"
            public_hostname: "{{ openshift_public_hostname | default(ansible_fqdn) }}"
            public_ip: "{{ openshift_public_ip | default(ansible_default_ipv4.address) }}"
    - package: { name: ["atomic-openshift-node{{ openshift_pkg_version | default('') }}", dnsmasq, conntrack-tools] }
    - package: { name: logrotate }
      ignore_errors: true
    - command: docker pull ${image('node')}
    - oc_adm_manage_node: { node: "{{ inventory_hostname }}", schedulable: true }${put('/etc/origin/node/node-config.yaml', { imageConfig: { format: '{{ format }}' } })}`,
  ),
  'playbooks/master.yml': phase(
    'master',
    'masters',
    put('/etc/origin/master/master-config.yaml', { imageConfig: { format: '{{ format }}' } }) +
      put('/etc/origin/node/pods/etcd.yaml', {
        spec: { containers: [{ image: "{{ format.split('/')[0] }}/rhel7/etcd:3.2.32" }] },
      }) +
      apply('openshift', stream('ruby', 'registry.redhat.io/rhscl/ruby-25-rhel7:latest')) +
      `
    - uri: { url: "https://{{ inventory_hostname }}:8443/healthz" }
    - get_url: { url: "https://me:{{ oreg_auth_password | default('x') }}@files.example.org/extra", dest: /tmp/extra }`,
  ),
  'playbooks/hosted.yml': phase(
    'hosted',
    'masters',
    apply(
      'default',
      workload('DeploymentConfig', 'router', { image: `{{ router_image | default(${expand('haproxy-router')}) }}` }),
      stream('node', image('sdn')),
      workload('DaemonSet', 'sdn', { image: ' ' }, { annotations: { 'image.openshift.io/triggers': TRIGGER } }),
    ) +
      apply('openshift', CONSOLE) +
      `
    - shell: oc process openshift//console -p IMAGE=docker.io/cockpit/kubernetes:latest | oc apply -n default -f -`,
  ),
  'playbooks/monitoring.yml': phase(
    'monitoring',
    'masters',
    apply(
      'monitoring',
      {
        ...{ kind: 'ConfigMap', metadata: { name: 'stack' } },
        data: {
          'config.yaml': `{ grafana: { baseImage: "{{ format.split('ose-')[0] }}grafana" }, auth: { baseImage: "{{ format.split('ose-')[0] }}oauth-proxy" } }`,
        },
      },
      workload('Deployment', 'operator', {
        image: image('operator'),
        args: ['-configmap=stack', '-tags=grafana={{ tag }}'],
      }),
    ),
  ),
}

export const MIRROR = 'mirror.example.com:5000'
export const DISCONNECTED = `oreg_url=${MIRROR}/ocp/ose-\${component}:\${version}
openshift_image_tag=v3.11.98
openshift_pkg_version=-3.11.98`

export const inventoryWith = (vars: string) => `[OSEv3:children]
masters
nodes
[OSEv3:vars]
openshift_deployment_type=openshift-enterprise
${vars}
[masters]
master.example.com
[nodes]
master.example.com
node1.example.com
`

interface Site {
  readonly facts?: object
  readonly images?: string
  readonly packages?: string
}

export async function simulateSite(vars: string, { facts = {}, ...lists }: Site = {}) {
  const folder = writeTree({ ...INSTALLER, hosts: inventoryWith(vars), 'facts.json': JSON.stringify(facts), ...lists })
  const paths: Partial<PredictRequest> = Object.fromEntries(
    Object.keys(lists).map((kind) => [kind, join(folder, kind)]),
  )
  const simulation = await simulate({
    playbook: join(folder, 'playbooks/deploy_cluster.yml'),
    inventories: [join(folder, 'hosts')],
    facts: [join(folder, 'facts.json')],
    ...paths,
  })
  return {
    findings: simulation.verdict.findings,
    verdict: simulation.verdict,
    packing: (examples = false) => runQuery(simulation, 'packing', { examples }),
    identities: () => runQuery(simulation, 'identities', undefined),
  }
}
