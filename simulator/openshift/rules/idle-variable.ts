import { groupBy } from '../../base/group-by'
import type { Setting } from '../../inventory'
import { toBoolean } from '../../values'
import { listed, type Observation, type Rule } from './rule'
import { blameSetting } from './views/blame'
import type { Install } from './views/install'
import { usage } from './views/usage'

const SWITCH = /_(install|deploy|enabled?|use)(_|$)/

function misplaced(install: Install, setting: Setting, phase: string | null, reader: string): Observation {
  const { name, owner, value } = setting
  const place = owner.kind === 'host' ? owner.name : `[${owner.name}]`
  const canMove = owner.kind !== 'extra' && install.members('OSEv3').includes(reader)
  return {
    id: 'variable-on-wrong-hosts',
    subject: name,
    phase,
    message: `${name} is set for ${place}, where nothing uses it. The playbooks look for it on ${reader}.`,
    seen: `set for ${place}`,
    wanted: `set for ${reader}`,
    culprits: [blameSetting(setting)],
    remedy: canMove
      ? {
          title: 'Move it to [OSEv3:vars]',
          changes: [
            { kind: 'unset', owner: { kind: owner.kind, name: owner.name }, name },
            { kind: 'set', owner: { kind: 'group', name: 'OSEv3' }, name, value },
          ],
        }
      : undefined,
  }
}

/** Settings that the tree knows and this run did nothing with. */
export const idleVariable: Rule = function* (install) {
  const { run, phases, cluster, isPartial } = install.simulated
  if (isPartial || run.failures.length > 0 || run.unsupported.length > 0) return
  const { idle, used, missed, hasBulkRead } = install.view(usage)
  const switches: Setting[] = []
  for (const [name, [setting]] of groupBy(idle, (one) => one.name)) {
    if (used.has(name) || (hasBulkRead && !missed.has(name))) continue
    const miss = missed.get(name)
    const isShadowed = miss && install.definition(name, miss.host)
    const isOnControlHost = miss && !install.simulated.inventory.hosts.has(miss.host)
    if (miss && !isShadowed && !isOnControlHost) yield misplaced(install, setting, phases.of(miss.step), miss.host)
    else if (!miss && SWITCH.test(name) && toBoolean(setting.value) === true) switches.push(setting)
  }
  // Only the playbook that makes the cluster is meant to deliver all that the inventory asks for.
  const asked = cluster.isInstalled ? switches.filter(({ name }) => install.vocabulary.has(name)) : []
  // What the prerequisites act on is theirs to deliver.
  const isForPrerequisites = ({ name }: Setting): boolean =>
    install.vocabulary
      .mentions(name)
      .some(({ file }) => /\/(init\/|container_runtime|os_firewall|rhel_|openshift_repos)/.test(file))
  for (const setting of asked.filter((one) => !isForPrerequisites(one))) {
    const { name } = setting
    const readers = install.vocabulary
      .mentions(name)
      .flatMap(({ file }) => /\/(?:roles|playbooks)\/([^/]+)/.exec(file)?.[1] ?? [])
    yield {
      id: 'feature-not-delivered',
      subject: name,
      phase: null,
      message: `${name} is on, and no task of this run looks at it. It is known only to ${listed(readers)}.`,
      seen: `${name} on, with no effect`,
      wanted: 'the feature that it belongs to turned on too',
      culprits: [blameSetting(setting)],
    }
  }
}
