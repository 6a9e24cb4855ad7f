import { at, textAt } from '../cluster/manifest'
import type { Observation, Rule } from './rule'
import { realFact } from './views/addresses'
import { blameFact, blameIfSet, blameVariable } from './views/blame'
import { masterConfig, nodeConfigs } from './views/configs'
import type { Install } from './views/install'

export const USE_SDN = 'openshift_use_openshift_sdn'
const PLUGIN = 'os_sdn_network_plugin_name'
export const OTHER_NETWORKS = ['flannel', 'calico', 'nuage', 'contiv', 'kuryr', 'nsx'].map(
  (name) => `openshift_use_${name}`,
)
const VXLAN_OVERHEAD = 50

function* provider(install: Install): Generator<Observation> {
  const usesSdn = install.flag(USE_SDN) !== false
  const other = OTHER_NETWORKS.find((name) => install.flag(name))
  const isCni = install.text(PLUGIN) === 'cni'
  const base = { id: 'no-pod-network', subject: 'plugin', phase: install.phase('node_join', 'node') } as const
  const culprits = [USE_SDN, PLUGIN].map((name) => blameVariable(install, name))
  if (usesSdn && isCni && !other) {
    const message = "OpenShift's SDN is on and the network plugin is cni, with which the SDN does not start."
    yield {
      ...base,
      message,
      seen: 'the SDN with cni',
      wanted: "one of the SDN's plugins, or the SDN off",
      culprits: culprits.reverse(),
    }
  } else if (!usesSdn && !other) {
    const message = "OpenShift's SDN is off and the installer sets up no other pod network, so no node becomes ready."
    yield {
      ...base,
      message,
      seen: 'no pod network',
      wanted: 'the SDN, or another network turned on',
      mild: isCni,
      culprits,
    }
  } else if (other && !isCni && /calico|contiv|kuryr|nsx/.test(other)) {
    const message = `${other} is on, and the nodes are not told to use a CNI plugin.`
    yield {
      ...base,
      message,
      seen: install.text(PLUGIN) ?? 'the default plugin',
      wanted: `${PLUGIN}=cni`,
      mild: true,
      culprits: [blameVariable(install, PLUGIN), blameVariable(install, other)],
    }
  }
}

function* packetSize(install: Install): Generator<Observation> {
  for (const { host, document, phase } of install.flag(USE_SDN) === false ? [] : install.view(nodeConfigs)) {
    const own = Number(textAt(realFact(install, host, 'ansible_default_ipv4'), 'mtu'))
    const mtu = at(document, 'networkConfig', 'mtu')
    if (typeof mtu !== 'number' || !(mtu > own - VXLAN_OVERHEAD)) continue
    yield {
      id: 'sdn-mtu-too-large',
      subject: 'mtu',
      phase,
      message: `The SDN's MTU is ${mtu}, and the interface of ${host} carries at most ${own - VXLAN_OVERHEAD} inside VXLAN.`,
      seen: String(mtu),
      wanted: `at most ${own - VXLAN_OVERHEAD}`,
      culprits: [
        blameVariable(install, 'openshift_node_sdn_mtu', host),
        blameFact(install, 'ansible_default_ipv4', host),
      ],
    }
    return
  }
}

/** What a cloud's machines say of themselves, by the kind of provider. */
const CLOUD_SIGNS = { aws: /amazon/i, gce: /google/i, openstack: /openstack/i, azure: /microsoft/i, vsphere: /vmware/i }
const HARDWARE_FACTS = [
  'ansible_product_name',
  'ansible_system_vendor',
  'ansible_product_version',
  'ansible_bios_version',
]

/** The clouds that the first master's facts point to. */
export function cloudSigns(install: Install): { cloud: string; fact: string }[] {
  const host = install.firstMaster
  return HARDWARE_FACTS.flatMap((fact) => {
    const said = host === undefined ? '' : (textAt(realFact(install, host, fact)) ?? '')
    return Object.entries(CLOUD_SIGNS).flatMap(([cloud, sign]) => (sign.test(said) ? [{ cloud, fact }] : []))
  })
}

function* otherCloud(install: Install): Generator<Observation> {
  const [kind, host] = [install.text('openshift_cloudprovider_kind'), install.firstMaster]
  if (!kind || host === undefined) return
  const signs = cloudSigns(install)
  if (!signs[0] || signs.some(({ cloud }) => cloud === kind)) return
  yield {
    id: 'cloud-provider-mismatch',
    subject: 'kind',
    phase: install.nodePhase([host]),
    message: `The cloud provider is ${kind}, and ${host} is a machine of ${signs[0].cloud}. Its node service would not find itself there.`,
    seen: signs[0].cloud,
    wanted: kind,
    culprits: [...blameIfSet(install, ['openshift_cloudprovider_kind']), blameFact(install, signs[0].fact, host)],
  }
}

export const podNetwork: Rule = (install) =>
  masterConfig(install) ? [provider, packetSize, otherCloud].flatMap((check) => [...check(install)]) : []
