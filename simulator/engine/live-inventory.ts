import { descendants, hostsOfGroup, type Inventory, type Membership, type Setting } from '../inventory'
import type { Read } from './reads'

export const LOCALHOST_NAMES: ReadonlySet<string> = new Set(['localhost', '127.0.0.1', '::1'])

export interface LiveGroup {
  readonly name: string
  readonly hosts: Set<string>
  readonly children: Set<string>
  readonly parents: Set<string>
  readonly settings: readonly Setting[]
}

/** The inventory's hosts and groups, with those that `add_host` and `group_by` add during a run. */
export class LiveInventory implements Membership {
  /** Counts the changes. */
  version = 0
  private readonly groups = new Map<string, LiveGroup>()
  private readonly groupsByHost = new Map<string, Set<string>>()
  private readonly origins = new Map<string, Read[]>()
  private readonly memberLists = new Map<string, readonly string[]>()
  private hostList: readonly string[] | undefined

  constructor(readonly source: Inventory) {
    for (const { name, hosts, children, parents, settings } of source.groups.values()) {
      this.groups.set(name, {
        name,
        hosts: new Set(hosts),
        children: new Set(children),
        parents: new Set(parents),
        settings,
      })
    }
    for (const host of source.hosts.values()) this.groupsByHost.set(host.name, new Set(host.groups))
  }

  hostNames(): readonly string[] {
    return (this.hostList ??= [...this.groupsByHost.keys()])
  }

  groupNames(): readonly string[] {
    return [...this.groups.keys()]
  }

  /** The implicit localhost counts, though no group and no list of hosts holds it. */
  hasHost(name: string): boolean {
    return this.groupsByHost.has(name) || LOCALHOST_NAMES.has(name)
  }

  isListed(name: string): boolean {
    return this.groupsByHost.has(name)
  }

  members(name: string): readonly string[] | undefined {
    if (!this.groups.has(name)) return undefined
    let list = this.memberLists.get(name)
    if (!list) {
      list = hostsOfGroup(name, this.groups)
      this.memberLists.set(name, list)
    }
    return list
  }

  /** A host's groups with their ancestors, without `all`. */
  groupsOf(host: string): LiveGroup[] {
    return this.withAncestors(this.groupsByHost.get(host) ?? []).filter((group) => group.name !== 'all')
  }

  group(name: string): LiveGroup | undefined {
    return this.groups.get(name)
  }

  depth(group: LiveGroup): number {
    const parents = [...group.parents].flatMap((name) => this.groups.get(name) ?? [])
    return group.name === 'all' ? 0 : 1 + Math.max(0, ...parents.map((parent) => this.depth(parent)))
  }

  /** What the tasks that filled a group had read, or those that would have. */
  originOf(group: string): Read[] {
    let reads = this.origins.get(group)
    if (!reads) this.origins.set(group, (reads = []))
    return reads
  }

  askedFor(): string[] {
    return [...this.origins].flatMap(([name, reads]) => (reads.length === 0 && !this.groups.has(name) ? [name] : []))
  }

  addHost(host: string, groups: readonly string[]): void {
    if (!this.groupsByHost.has(host)) {
      this.groupsByHost.set(host, new Set())
      this.hostList = undefined
      this.join(host, 'all')
      if (groups.length === 0) this.join(host, 'ungrouped')
    }
    for (const group of groups) this.join(host, group)
    if (groups.some((group) => group !== 'all' && group !== 'ungrouped')) this.leave(host, 'ungrouped')
  }

  addChild(parent: string, child: string): void {
    if (parent === child || descendants(child, this.groups).includes(parent)) return
    this.ensure(parent).children.add(child)
    this.ensure(child).parents.add(parent)
    this.changed(parent)
  }

  private join(host: string, name: string): void {
    const group = this.ensure(name)
    if (group.hosts.has(host)) return
    group.hosts.add(host)
    this.groupsByHost.get(host)?.add(name)
    this.changed(name)
  }

  private leave(host: string, name: string): void {
    if (!this.groupsByHost.get(host)?.delete(name)) return
    this.groups.get(name)?.hosts.delete(host)
    this.changed(name)
  }

  private ensure(name: string): LiveGroup {
    let group = this.groups.get(name)
    if (!group) {
      group = { name, hosts: new Set(), children: new Set(), parents: new Set(['all']), settings: [] }
      this.groups.set(name, group)
      this.groups.get('all')?.children.add(name)
    }
    return group
  }

  private changed(name: string): void {
    this.version++
    for (const group of this.withAncestors([name])) this.memberLists.delete(group.name)
  }

  private withAncestors(start: Iterable<string>): LiveGroup[] {
    const names = new Set(start)
    for (const name of names) for (const next of this.groups.get(name)?.parents ?? []) names.add(next)
    return [...names].flatMap((name) => this.groups.get(name) ?? [])
  }
}
