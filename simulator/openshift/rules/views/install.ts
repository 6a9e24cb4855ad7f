import { hostValue, type Definition, type Run } from '../../../engine'
import { Vocabulary } from '../../../explain/vocabulary'
import { settingsFor, type Inventory, type Setting } from '../../../inventory'
import { findUnknown, pyStr, toBoolean, type Value } from '../../../values'
import type { ModelWorld, Site } from '../../../world'
import type { Cluster } from '../../cluster/cluster'
import type { Phases } from '../../phases/phases'
import type { TreeDescription } from '../../tree'

/** A run that went on past its failures, with what it was given and what it left. */
export interface SimulatedInstall {
  readonly run: Run
  readonly world: ModelWorld
  readonly cluster: Cluster
  readonly phases: Phases
  readonly tree: TreeDescription
  readonly inventory: Inventory
  readonly extraVars: readonly Setting[]
  readonly site: Site
  /** Whether it was limited to some hosts or tags, so that what it did not do proves nothing. */
  readonly isPartial: boolean
}

/** What differs between hosts that are otherwise alike. */
const IDENTITY = /(_ip|_host|hostname|_name_override|_zone)$/

/** The simulated install as the rules see it. Each view of it is worked out once, when a rule first asks. */
export class Install {
  private readonly views = new Map<unknown, unknown>()

  constructor(readonly simulated: SimulatedInstall) {}

  view<T>(make: (install: Install) => T): T {
    if (!this.views.has(make)) this.views.set(make, make(this))
    return this.views.get(make) as T
  }

  members(group: string): readonly string[] {
    return this.simulated.run.membership.members(group) ?? []
  }

  /** The inventory's hosts that the run reached. */
  get hosts(): readonly string[] {
    return this.view(reachedHosts)
  }

  /** One host of each kind. Reading these alone keeps a rule's cost apart from the size of the cluster. */
  get typicalHosts(): readonly string[] {
    return this.view(typicalHosts)
  }

  /** The host that cluster-wide settings are read for. */
  get firstMaster(): string | undefined {
    return this.members('masters')[0] ?? this.hosts[0]
  }

  /** The user's settings for groups, for the typical hosts and as extra variables. */
  get settings(): readonly Setting[] {
    return this.view(typicalSettings)
  }

  get vocabulary(): Vocabulary {
    return this.view(vocabularyOf)
  }

  /** The user's own setting that wins for a host. */
  definition(name: string, host = this.firstMaster): Definition | undefined {
    if (host === undefined || !this.view(settingNames).has(name)) return undefined
    return this.simulated.run.definitions(host, name).find(({ setting }) => setting)
  }

  /** What the user's setting comes to. Undefined where there is none, or where it cannot be known. */
  value(name: string, host = this.firstMaster): Value | undefined {
    const definition = this.definition(name, host)
    if (!definition || definition.final || host === undefined) return definition?.value
    const value = hostValue(this.simulated.run, host, name)
    return value === undefined || findUnknown(value) ? undefined : value
  }

  text(name: string, host?: string): string | undefined {
    const value = this.value(name, host)
    return value === undefined || value === null ? undefined : pyStr(value)
  }

  flag(name: string, host?: string): boolean | undefined {
    return toBoolean(this.value(name, host) ?? null)
  }

  /** The first of these phases that the run has. */
  phase(...ids: string[]): string | null {
    return ids.find((id) => this.simulated.phases.list.some((phase) => phase.id === id)) ?? null
  }

  /** Where a node that cannot start or join shows. From 3.10 on, a master's own node runs the control plane. */
  nodePhase(hosts: readonly string[]): string | null {
    const masters = new Set(this.members('masters'))
    const runsControlPlane = this.phase('node') === null && hosts.some((host) => masters.has(host))
    return runsControlPlane ? this.phase('master') : this.phase('node_join', 'node')
  }
}

function reachedHosts({ simulated: { inventory, run } }: Install): string[] {
  const reached = new Set([...new Set(run.plays.map(({ hosts }) => hosts))].flat())
  return [...inventory.hosts.keys()].filter((host) => reached.has(host))
}

const settingsOf = ({ simulated: { inventory, tree } }: Install, kind: 'group' | 'host', name: string): Setting[] =>
  settingsFor(inventory, kind, name, tree.loader)

function typicalHosts(install: Install): string[] {
  const byKind = new Map<string, string>()
  for (const host of install.hosts) {
    const own = settingsOf(install, 'host', host).map(({ name, value }) =>
      IDENTITY.test(name) ? name : `${name}=${pyStr(value)}`,
    )
    const kind = [install.simulated.inventory.hosts.get(host)?.groups, own].join()
    if (!byKind.has(kind)) byKind.set(kind, host)
  }
  return [...byKind.values()]
}

const typicalSettings = (install: Install): Setting[] => [
  ...[...install.simulated.inventory.groups.keys()].flatMap((group) => settingsOf(install, 'group', group)),
  ...install.typicalHosts.flatMap((host) => settingsOf(install, 'host', host)),
  ...install.simulated.extraVars,
]

const settingNames = ({ settings }: Install): Set<string> => new Set(settings.map(({ name }) => name))

function vocabularyOf({ simulated: { tree, inventory }, settings }: Install): Vocabulary {
  const { files } = tree.loader
  const own = new Set([...inventory.formats.keys(), ...settings.map(({ span }) => span.file)])
  return new Vocabulary(files, tree.root, new Set([...own].map((path) => files.realPath(path))))
}
