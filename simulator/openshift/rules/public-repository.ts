import { textOf } from '../../world'
import type { Rule } from './rule'
import { blameIfSet, blameVariable } from './views/blame'
import { mirrorOf } from './views/images'

const SWITCH = 'openshift_enable_origin_repo'
const PUBLIC_ADDRESS = /^(?:baseurl|mirrorlist)\s*=\s*(\w+:\/\/[\w.-]*(?:centos|fedoraproject)\.org)/m

export const publicRepository: Rule = function* (install) {
  const { world, phases } = install.simulated
  const signs = blameIfSet(install, ['openshift_additional_repos', ...(mirrorOf(install) ? ['oreg_url'] : [])])
  const [host] = install.typicalHosts
  if (signs.length === 0 || host === undefined) return
  const { disk } = world.machine(host)
  for (const path of disk.glob('/etc/yum.repos.d/*.repo')) {
    const file = disk.file(path)
    const text = file && textOf(file.content)
    const address = typeof text === 'string' ? PUBLIC_ADDRESS.exec(text)?.[1] : undefined
    if (!address || !/origin/i.test(path)) continue
    yield {
      id: 'public-repository-added',
      subject: SWITCH,
      phase: phases.of(file?.origin?.step),
      message: `The installer adds ${path}, which points at ${address}. On a host that cannot reach it, every use of yum fails.`,
      seen: `${address} beside the site's own sources`,
      wanted: "only the site's repositories",
      // A site with its own repositories and the public registries is not cut off.
      mild: mirrorOf(install) === undefined,
      culprits: [blameVariable(install, SWITCH), ...signs],
      remedy: { title: 'Leave the public repository out', changes: [{ kind: 'assign', name: SWITCH, value: false }] },
    }
    return
  }
}
