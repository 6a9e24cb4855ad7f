import { hostsOfGroup } from '../../inventory'
import type { InventorySnapshot, Json, JsonObject } from '../format'

/** Answers what a host's variables and groups are, in the same way for a recorded inventory and for today's. */
export class InventoryView {
  readonly groups: ReadonlyMap<string, InventorySnapshot['groups'][string]>
  readonly hosts: ReadonlyMap<string, JsonObject>
  readonly extraVars: JsonObject
  private readonly memberLists = new Map<string, readonly string[]>()
  private groupsByHost?: Map<string, string[]>

  constructor(snapshot: InventorySnapshot) {
    this.groups = new Map(Object.entries(snapshot.groups))
    this.hosts = new Map(Object.entries(snapshot.hosts))
    this.extraVars = snapshot.extraVars
  }

  members(group: string): readonly string[] {
    let members = this.memberLists.get(group)
    if (!members) {
      members = group === 'all' ? [...this.hosts.keys()].sort() : hostsOfGroup(group, this.groups)
      this.memberLists.set(group, members)
    }
    return members
  }

  /** With their ancestors and without `all`, in the order of precedence: a later one's variables win. */
  groupsOf(host: string): readonly string[] {
    if (!this.groupsByHost) {
      this.groupsByHost = new Map([...this.hosts.keys()].map((name) => [name, []]))
      for (const group of this.byDepth())
        for (const name of this.members(group)) this.groupsByHost.get(name)?.push(group)
    }
    return this.groupsByHost.get(host) ?? []
  }

  valueOf(name: string, host: string): Json | undefined {
    const groups = ['all', ...this.groupsOf(host)].map((group) => this.groups.get(group)?.vars)
    return [...groups, this.hosts.get(host), this.extraVars].findLast((vars) => vars && Object.hasOwn(vars, name))?.[
      name
    ]
  }

  private byDepth(): string[] {
    const depths = new Map<string, number>()
    let level = [...this.groups.keys()].filter((name) => name !== 'all')
    // The bound ends the walk in a damaged recording whose groups hold each other.
    for (let depth = 0; level.length > 0 && depth < 100; depth++) {
      for (const name of level) depths.set(name, depth)
      level = [...new Set(level.flatMap((name) => this.groups.get(name)?.children ?? []))]
    }
    return [...depths].sort(([a, first], [b, second]) => first - second || (a < b ? -1 : 1)).map(([name]) => name)
  }
}
