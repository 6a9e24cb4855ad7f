import { textAt } from '../cluster/manifest'
import { fieldsAt } from './fields/checks'
import type { Observation, Rule } from './rule'
import { blameGroup, blameIfSet, blameVariable } from './views/blame'
import { masterConfig } from './views/configs'
import type { Install } from './views/install'

const CLUSTER_HOSTNAME = 'openshift_master_cluster_hostname'

function* quorum(install: Install): Generator<Observation> {
  const { length } = install.members('etcd')
  if (length === 0 || length % 2 === 1) return
  yield {
    id: 'etcd-even',
    subject: 'etcd',
    phase: null,
    message: `An etcd cluster of ${length} survives the loss of no more members than one of ${length - 1}.`,
    seen: `${length} hosts in [etcd]`,
    wanted: 'an odd number',
    culprits: [blameGroup(install, 'etcd')],
  }
}

function* sharedName(install: Install): Generator<Observation> {
  const { length } = install.members('masters')
  if (length < 2 || !masterConfig(install) || install.definition(CLUSTER_HOSTNAME)) return
  yield {
    id: 'masters-without-shared-name',
    subject: CLUSTER_HOSTNAME,
    phase: install.phase('master'),
    message: `There are ${length} masters and no name for them all, so each node depends on the first.`,
    seen: `no ${CLUSTER_HOSTNAME}`,
    wanted: "the load balancer's name",
    culprits: [blameVariable(install, CLUSTER_HOSTNAME), blameGroup(install, 'lb'), blameGroup(install, 'masters')],
  }
}

const hostAndPort = (url: string | undefined): string[] => /\/\/([^/:]+)(?::(\d+))?/.exec(url ?? '')?.slice(1) ?? []

/** From 3.9 on, the API server passes the console's requests on, and nothing listens on a port of the console's own. */
function* consolePort(install: Install): Generator<Observation> {
  const { document, phase = null } = masterConfig(install) ?? {}
  const [api, web] = ['masterPublicURL', 'assetPublicURL'].map(
    (key) => hostAndPort(textAt(document, 'oauthConfig', key))[1] ?? '443',
  )
  const culprits = blameIfSet(install, ['openshift_master_console_port', 'openshift_master_api_port'])
  if (api === web || document?.has('assetConfig') || culprits.length === 0) return
  yield {
    id: 'console-port-differs',
    subject: 'port',
    phase,
    message: `The web console is announced on port ${web}, and is served on the API's port ${api}.`,
    seen: `ports ${web} and ${api}`,
    wanted: 'one port for both',
    culprits: [
      ...culprits,
      ...['console', 'api'].map((part) => blameVariable(install, `openshift_master_${part}_port`)),
    ],
  }
}

function* internalNameCovered(install: Install): Generator<Observation> {
  const { document = null, phase = null } = masterConfig(install) ?? {}
  const [internal] = hostAndPort(textAt(document, 'oauthConfig', 'masterURL'))
  const names = fieldsAt(document, 'servingInfo.namedCertificates.*.names.*').map(({ value }) => value)
  if (!internal || !names.some((name) => name === internal || name === internal.replace(/^[^.]+/, '*'))) return
  yield {
    id: 'named-certificate-on-internal-name',
    subject: 'names',
    phase,
    message: `A named certificate is served for ${internal}, the name by which nodes and pods reach the API.`,
    seen: `${internal} among the certificate's names`,
    wanted: 'a named certificate for the public name alone',
    culprits: ['openshift_master_named_certificates', CLUSTER_HOSTNAME].map((name) => blameVariable(install, name)),
  }
}

export const controlPlaneAccess: Rule = (install) =>
  [quorum, sharedName, consolePort, internalNameCovered].flatMap((check) => [...check(install)])
