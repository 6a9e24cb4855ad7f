import { dirname, join } from '../base/paths'
import { loadVarsFolder } from '../inventory'
import type { Setting } from '../inventory/model'
import type { Loader } from '../yaml'
import { definitionOf, layerOf, magic, type Layer } from './definitions'
import { LOCALHOST_NAMES, type LiveGroup, type LiveInventory } from './live-inventory'
import type { Definition } from './reads'

/** What the inventory, and the group_vars and host_vars beside it and beside the playbook, give one host. */
export interface HostInventory {
  /** Shared by the hosts that have the same groups. */
  readonly ofGroups: Layer
  readonly own: Layer
  /** Losers first. */
  all(): Definition[]
}

function priority({ settings }: LiveGroup): number {
  return Number(settings.findLast(({ name }) => name === 'ansible_group_priority')?.value ?? 1)
}

export class InventoryVariables {
  private readonly fromFolders = new Map<string, readonly Setting[]>()
  private readonly shared = new Map<string, { definitions: Definition[]; layer: Layer }>()
  private readonly identities = new Map<string, Definition[]>()
  private readonly varsFolders = new Map<string, boolean>()

  constructor(
    private readonly inventory: LiveInventory,
    private readonly loader: Loader,
  ) {}

  /** Whether a playbook's folder can add anything. Most cannot, and their plays then share one set of layers. */
  hasVariables(folder: string): boolean {
    let found = this.varsFolders.get(folder)
    if (found === undefined) {
      found = ['group_vars', 'host_vars'].some((name) => this.loader.files.kind(join(folder, name)) === 'directory')
      this.varsFolders.set(folder, found)
    }
    return found
  }

  /** @param added what `add_host` gave the host */
  of(host: string, playFolder: string | undefined, added: Layer): HostInventory {
    const folders = [...new Set([...this.inventory.source.folders, ...(playFolder ? [playFolder] : [])])]
    const groups = this.inventory.groupsOf(host)
    const shared = this.ofGroups(groups, folders)
    const own = [
      ...(this.inventory.source.hosts.get(host)?.settings ?? []).map(definitionOf),
      ...this.identity(host),
      ...added.values(),
      ...folders.flatMap((folder) => this.load(folder, 'host', host)).map(definitionOf),
      magic('group_names', groups.map(({ name }) => name).sort()),
    ]
    return { ofGroups: shared.layer, own: layerOf(own), all: () => [...shared.definitions, ...own] }
  }

  private ofGroups(groups: LiveGroup[], folders: string[]): { definitions: Definition[]; layer: Layer } {
    const inFolders = (folder: string, { name }: LiveGroup): readonly Setting[] => this.load(folder, 'group', name)
    const sorted = groups
      .filter((group) => group.settings.length > 0 || folders.some((folder) => inFolders(folder, group).length > 0))
      .map((group) => ({ group, depth: this.inventory.depth(group), priority: priority(group) }))
      .sort((a, b) => a.depth - b.depth || a.priority - b.priority || (a.group.name < b.group.name ? -1 : 1))
      .map(({ group }) => group)
    const key = [...folders, ...sorted.map(({ name }) => name)].join('\n')
    let found = this.shared.get(key)
    if (!found) {
      const all = this.inventory.group('all')
      const top = all ? [all] : []
      const definitions = [
        ...[...top, ...sorted].flatMap(({ settings }) => settings),
        ...[top, sorted].flatMap((tier) =>
          folders.flatMap((folder) => tier.flatMap((group) => inFolders(folder, group))),
        ),
      ]
        .filter(({ name }) => name !== 'ansible_group_priority')
        .map(definitionOf)
      this.shared.set(key, (found = { definitions, layer: layerOf(definitions) }))
    }
    return found
  }

  private identity(host: string): Definition[] {
    let found = this.identities.get(host)
    if (!found) {
      const file = this.inventory.source.hosts.get(host)?.file
      found = [magic('inventory_hostname', host), magic('inventory_hostname_short', host.split('.')[0] ?? host)]
      if (file) found.push(magic('inventory_file', file), magic('inventory_dir', dirname(file)))
      if (LOCALHOST_NAMES.has(host) && !this.inventory.isListed(host)) {
        found.push(magic('ansible_connection', 'local'), magic('ansible_python_interpreter', '/usr/bin/python'))
      }
      this.identities.set(host, found)
    }
    return found
  }

  private load(folder: string, kind: 'group' | 'host', name: string): readonly Setting[] {
    if (!this.hasVariables(folder)) return []
    const key = `${folder}\n${kind}\n${name}`
    let settings = this.fromFolders.get(key)
    if (!settings) this.fromFolders.set(key, (settings = loadVarsFolder(folder, kind, name, this.loader)))
    return settings
  }
}
