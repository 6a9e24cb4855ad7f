import { packageName } from '../../world'
import type { Install } from '../rules/views/install'
import { builds } from './build'
import { joinHosts, type Use } from './use'

export interface PackageUse extends Use {
  readonly name: string
  /** As yum is asked for it, with any pattern for its version. */
  readonly request: string
  /** The health check wants some packages to be on offer that nothing installs. */
  readonly need: 'install' | 'check'
  /** Whether the site's list lacks it. */
  readonly lacking: boolean
}

/** Every package that the run installs or insists on, in its order. */
export function packageUses(install: Install): PackageUse[] {
  const { world, cluster, phases, site } = install.simulated
  const { madeUp } = install.view(builds)
  const uses = world.ledger
    .filter(({ kind, use, step }) => kind === 'package' && (use === 'install' || step.action !== 'repoquery'))
    .map(({ name, use, step, host, reads }): PackageUse => {
      const asked = madeUp ? name.replace(new RegExp(`-${madeUp}\\*?$`), `-${cluster.tree.release}*`) : name
      const request = asked.replace(/\*+$/, '*')
      const [need, what] =
        use === 'install' ? (['install', 'installed'] as const) : (['check', 'looked for by the installer'] as const)
      const lacking = site.packages?.lacks(request) ?? false
      return { name: packageName(name), request, need, what, lacking, step, reads, hosts: [host] }
    })
  return joinHosts(uses, ({ request, need, step }) => `${request} ${need} ${phases.of(step)}`)
}
