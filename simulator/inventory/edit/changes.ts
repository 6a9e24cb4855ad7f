import type { Value } from '../../values'

export interface Owner {
  readonly kind: 'group' | 'host'
  readonly name: string
}

export type InventoryChange =
  /** Changes the owner's winning setting where it is, or else adds one. */
  | { readonly kind: 'set'; readonly owner: Owner; readonly name: string; readonly value: Value }
  /** Makes the value hold for every host, as `-e` would: wherever the name is set, and for the group with most settings. */
  | { readonly kind: 'assign'; readonly name: string; readonly value: Value }
  /** Removes each of the owner's own settings of that name. */
  | { readonly kind: 'unset'; readonly owner: Owner; readonly name: string }
  /** Everywhere, unless an owner is given. */
  | { readonly kind: 'rename'; readonly name: string; readonly to: string; readonly owner?: Owner }
  /** Adds the host and the group too, where they are new. `host` may have a range or a port. */
  | { readonly kind: 'add-host'; readonly host: string; readonly group: string }
  /** The host keeps its variables while it is in another group. Without `group` it leaves them all. */
  | { readonly kind: 'remove-host'; readonly host: string; readonly group?: string }
  | { readonly kind: 'rename-host'; readonly host: string; readonly to: string }
  | { readonly kind: 'add-group'; readonly group: string; readonly parent?: string }
