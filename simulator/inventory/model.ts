import type { Fix, Span } from '../base/span'
import type { Value } from '../values/value'

/** One place where the user sets a variable. The value is not templated yet. */
export interface Setting {
  readonly name: string
  readonly value: Value
  /** From the name to the end of the value. For `-e` on the command line the file is `-e`. */
  readonly span: Span
  /** The value as typed, where INI's literal rules turned it into something else. */
  readonly typed?: string
  readonly owner: { readonly kind: 'group' | 'host' | 'extra'; readonly name: string }
}

export interface InventoryGroup {
  readonly name: string
  /** Direct members, in the order listed. */
  readonly hosts: readonly string[]
  readonly children: readonly string[]
  readonly parents: readonly string[]
  /** Set in an inventory file, in the order read: a later one wins. */
  readonly settings: readonly Setting[]
  /** Each header or key that names the group. */
  readonly spans: readonly Span[]
}

export interface InventoryHost {
  readonly name: string
  /** Direct groups, in the order joined. */
  readonly groups: readonly string[]
  /** Set in an inventory file, in the order read: a later one wins. */
  readonly settings: readonly Setting[]
  /** Each line that lists the host. */
  readonly spans: readonly Span[]
  /** The inventory file that first lists it. */
  readonly file: string
}

/** Something that Ansible accepts and reads otherwise than its author meant. */
export interface Misreading {
  /** docs/inventories.md lists them. */
  readonly id: string
  /** `info` where the misreading often does no harm. */
  readonly severity: 'warning' | 'info'
  readonly message: string
  readonly span: Span
  readonly name?: string
  readonly fix?: Fix
}

export type InventoryFormat = 'ini' | 'yaml' | 'script-output'

/** What the inventory sources say. `all` and `ungrouped` are always there. */
export interface Inventory {
  readonly sources: readonly string[]
  /** The folders whose group_vars and host_vars apply. */
  readonly folders: readonly string[]
  /** Each inventory file, in the order read. */
  readonly formats: ReadonlyMap<string, InventoryFormat>
  readonly groups: ReadonlyMap<string, InventoryGroup>
  readonly hosts: ReadonlyMap<string, InventoryHost>
  readonly misreadings: readonly Misreading[]
}

/** What a host pattern is matched against. A run adds hosts and groups, so this is not tied to Inventory. */
export interface Membership {
  hostNames(): readonly string[]
  groupNames(): readonly string[]
  hasHost(name: string): boolean
  /** With the hosts of its descendants, in Ansible's order. Undefined where there is no such group. */
  members(group: string): readonly string[] | undefined
}
