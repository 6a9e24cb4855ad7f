import { dirname, isInside, resolveFrom } from '../../base/paths'
import { isBefore } from '../tree'
import { fieldsAt } from './fields/checks'
import { MASTER_FILES } from './fields/master'
import { NODE_FILES } from './fields/node'
import type { Culprit, Observation, Rule } from './rule'
import { blameIfSet, blameValue, blameVariable } from './views/blame'
import { masterConfigs, nodeConfigs, type Config } from './views/configs'
import type { Install } from './views/install'

/** The operating system's own, such as its bundle of certificate authorities. */
const SYSTEM_FILE = /^\/etc\/(pki|ssl)\/.*(ca-bundle(\.trust)?\.(crt|pem)|cert\.pem)$/
/** What the control plane's pods can see of their host, from 3.10 on. */
const MOUNTED = ['/etc/origin/master', '/etc/origin/cloudprovider', '/var/lib/origin', '/etc/pki']

function culpritsOf(install: Install, { host }: Config, field: string, path: string): Culprit[] {
  if (field.includes('cloud-config')) return blameIfSet(install, ['openshift_cloudprovider_kind'], host)
  if (!field.includes('identityProviders')) return blameValue(install, { value: path, about: field, host })
  // The installer names a provider's CA file itself, and writes it only where one of these gives the content.
  const kind = /_(ldap|openid|github|request_header)_ca\.crt$/.exec(path)?.[1]
  const sources = kind ? [`openshift_master_${kind}_ca_file`, `openshift_master_${kind}_ca`] : []
  return ['openshift_master_identity_providers', ...sources].map((name) => blameVariable(install, name, host))
}

function* absentFrom(install: Install, config: Config, patterns: readonly string[]): Generator<Observation> {
  const { document, disk, host, phase } = config
  const isInPod = patterns === MASTER_FILES && !isBefore(install.simulated.tree, 10)
  for (const { path: field, value } of patterns.flatMap((pattern) => fieldsAt(document, pattern))) {
    if (typeof value !== 'string' || value === '') continue
    const path = resolveFrom(dirname(config.path), value)
    // A tree that keeps its hosts' files below some folder names them without it.
    const [hostRoot = ''] = config.path.split('/etc/origin/')
    if (SYSTEM_FILE.test(path) || disk.exists(path) || disk.exists(hostRoot + path)) continue
    const culprits = culpritsOf(install, config, field, value)
    if (culprits.length === 0) continue
    const isHidden = isInPod && !MOUNTED.some((folder) => isInside(folder, path))
    const hidden = isHidden ? " The control plane's pods could not see it there in any case." : ''
    yield {
      id: 'config-file-absent',
      subject: path,
      phase,
      message: `${field} names ${path}, and no task puts that file on ${host}.${hidden}`,
      seen: `no ${path}`,
      wanted: 'a task or a variable that puts the file there',
      culprits,
    }
  }
}

export const configFileAbsent: Rule = (install) => [
  ...install.view(masterConfigs).flatMap((config) => [...absentFrom(install, config, MASTER_FILES)]),
  ...install.view(nodeConfigs).flatMap((config) => [...absentFrom(install, config, NODE_FILES)]),
]
