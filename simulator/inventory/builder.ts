import { InputError, LimitError } from '../base/errors'
import type { Span } from '../base/span'
import { MAX_HOSTS, type ListedHosts } from './addresses'
import { descendants } from './membership'
import type { Inventory, InventoryFormat, Misreading, Setting } from './model'

const MAX_GROUPS = 5_000
const MAX_ENTRIES = 1_000_000

export type Assignment = Omit<Setting, 'owner'>

interface Group {
  readonly name: string
  hosts: string[]
  readonly children: string[]
  readonly parents: string[]
  readonly settings: Setting[]
  readonly spans: Span[]
}

interface Host {
  readonly name: string
  groups: string[]
  readonly settings: Setting[]
  readonly spans: Span[]
  readonly file: string
}

/** Ansible's InventoryData: what the sources have said so far. */
export class InventoryBuilder {
  readonly groups = new Map<string, Group>()
  readonly hosts = new Map<string, Host>()
  readonly formats = new Map<string, InventoryFormat>()
  readonly misreadings: Misreading[] = []
  private entries = 0

  constructor() {
    this.addGroup('all')
    this.addGroup('ungrouped')
    this.addChild('all', 'ungrouped')
  }

  addGroup(name: string, span?: Span): void {
    if (!this.groups.has(name)) {
      if (this.groups.size >= MAX_GROUPS) throw new LimitError('The inventory has more than 5,000 groups.', span)
      this.groups.set(name, { name, hosts: [], children: [], parents: [], settings: [], spans: [] })
    }
    if (span) this.group(name).spans.push(span)
  }

  addChild(parent: string, child: string, span?: Span): void {
    if (this.group(child).parents.includes(parent)) return
    if (descendants(child, this.groups).includes(parent)) {
      throw new InputError(`Making "${child}" a child of "${parent}" would make a group contain itself.`, span)
    }
    this.group(parent).children.push(child)
    this.group(child).parents.push(parent)
  }

  addHosts(listed: ListedHosts, group: string, span: Span, assignments: readonly Assignment[] = []): void {
    this.entries += listed.names.length * (1 + assignments.length)
    if (this.entries > MAX_ENTRIES) {
      throw new LimitError('The inventory has more than 1,000,000 host entries and host variables.', span)
    }
    for (const name of listed.names) {
      if (name === '') throw new InputError('A host cannot have an empty name.', span)
      const host = this.hosts.get(name) ?? this.newHost(name, listed.port, span)
      host.spans.push(span)
      this.join(host, group)
      for (const assignment of assignments) this.set(name, assignment)
    }
  }

  /** Ansible goes by the name alone, so a group takes the variables of a host that shares its name. */
  set(name: string, { name: variable, value, span, typed }: Assignment): void {
    const group = this.groups.get(name)
    const { settings } = group ?? this.hosts.get(name)!
    settings.push({ name: variable, value, span, typed, owner: { kind: group ? 'group' : 'host', name } })
  }

  note(misreadings: readonly Misreading[]): void {
    for (const misreading of misreadings) this.misreadings.push(misreading)
  }

  /** Ansible's `reconcile_inventory`: every group comes under `all`, and `ungrouped` gets the hosts in no other. */
  finish(sources: readonly string[], folders: readonly string[]): Inventory {
    for (const { name, parents } of this.groups.values()) {
      if (name !== 'all' && parents.length === 0) this.addChild('all', name)
    }
    for (const host of this.hosts.values()) {
      const grouped = host.groups.some((group) => group !== 'all' && group !== 'ungrouped')
      if (grouped) host.groups = host.groups.filter((group) => group !== 'ungrouped')
      else this.join(host, 'ungrouped')
    }
    const ungrouped = this.group('ungrouped')
    ungrouped.hosts = ungrouped.hosts.filter((name) => this.hosts.get(name)!.groups.includes('ungrouped'))
    const { formats, groups, hosts, misreadings } = this
    return { sources, folders, formats, groups, hosts, misreadings }
  }

  /** A port counts only where the host is first listed. */
  private newHost(name: string, port: number | undefined, span: Span): Host {
    if (this.hosts.size >= MAX_HOSTS) throw new LimitError('The inventory has more than 50,000 hosts.', span)
    const host: Host = { name, groups: [], settings: [], spans: [], file: span.file }
    if (port) host.settings.push({ name: 'ansible_port', value: port, span, owner: { kind: 'host', name } })
    this.hosts.set(name, host)
    return host
  }

  private join(host: Host, group: string): void {
    if (host.groups.includes(group)) return
    host.groups.push(group)
    this.group(group).hosts.push(host.name)
  }

  private group(name: string): Group {
    return this.groups.get(name)!
  }
}
