import { z } from 'zod'
import type { Inventory } from '../../../simulator/inventory'
import type { InventoryChange } from '../../../simulator/inventory/edit'
import { fromJs } from '../../../simulator/values'

/** The installer only sees the groups under this one. */
const CLUSTER_GROUP = 'OSEv3'

const host = z.string().min(1)

/** What the hosts table can do. */
export const hostEditSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('set'),
    host,
    name: z.string(),
    value: z.union([z.string(), z.record(z.string(), z.string())]),
  }),
  z.object({ kind: z.literal('unset'), host, name: z.string() }),
  z.object({ kind: z.literal('join'), host, group: z.string() }),
  z.object({ kind: z.literal('leave'), host, group: z.string().optional() }),
  z.object({ kind: z.literal('rename'), host, to: z.string() }),
])
export type HostEdit = z.infer<typeof hostEditSchema>

export function changesFor(edit: HostEdit, { groups }: Inventory): InventoryChange[] {
  const owner = { kind: 'host', name: edit.host } as const
  switch (edit.kind) {
    case 'set':
      return [{ kind: 'set', owner, name: edit.name, value: fromJs(edit.value) }]
    case 'unset':
      return [{ kind: 'unset', owner, name: edit.name }]
    case 'leave':
      return [{ ...edit, kind: 'remove-host' }]
    case 'rename':
      return [{ ...edit, kind: 'rename-host' }]
    case 'join': {
      const isNew = groups.has(CLUSTER_GROUP) && !groups.has(edit.group)
      const group: InventoryChange[] = isNew ? [{ kind: 'add-group', group: edit.group, parent: CLUSTER_GROUP }] : []
      return [...group, { ...edit, kind: 'add-host' }]
    }
  }
}
