import { listed, type Rule } from './rule'
import { blameGroup } from './views/blame'
import type { Install } from './views/install'

const CLUSTER_GROUPS = ['masters', 'nodes']

/** The checkpoints run on every host, and Ansible makes up a localhost where the inventory has none. */
const touchesAHost = ({ simulated: { run, inventory } }: Install): boolean =>
  run.steps.some(
    ({ action, results }) =>
      action !== 'set_stats' && results.some(({ host }) => host !== 'localhost' || inventory.hosts.has(host)),
  )

/** Ansible skips a play that matches no host, and ends with status 0 though it has skipped them all. */
export const noHostMatched: Rule = function* (install) {
  const { run, inventory, isPartial } = install.simulated
  const empty = run.groupsAskedFor.filter((group) => install.members(group).length === 0)
  const lacksCluster = CLUSTER_GROUPS.every((group) => empty.includes(group))
  const skipsAll = !isPartial && run.plays.some(({ hosts }) => hosts.length === 0) && !touchesAHost(install)
  if (run.failures.length > 0 || !(lacksCluster || skipsAll)) return
  const wanted = lacksCluster ? CLUSTER_GROUPS : empty
  const groups = listed(wanted.map((group) => `[${group}]`))
  const lack =
    inventory.hosts.size > 0 && wanted.length > 0 ? `has no hosts in ${groups}` : 'has no hosts for the plays'
  yield {
    id: 'no-host-matched',
    subject: 'inventory',
    phase: null,
    message: `The inventory ${lack}, so Ansible ends without an error and installs nothing.`,
    seen: 'plays that match no host',
    wanted: wanted.length > 0 ? `hosts in ${groups}` : 'at least one host',
    culprits: wanted.map((group) => blameGroup(install, group)),
  }
}
