import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { call, defineFeature } from '../api'
import { getWorkspace, inventoryFiles, workspaceId } from '../workspaces'
import { findEncrypted, opens, type Encrypted } from './encrypted'
import { vaultPasswords } from './passwords'

const inventory = z.object({ workspace: workspaceId, overlay: z.record(z.string(), z.string()) })

export const feature = defineFeature('vault', (service) => {
  /** Opening one costs 10,000 rounds of a hash, too much to repeat at every pause in typing. */
  const opened = new Map<string, Set<string>>()

  function locked({ workspace, overlay }: z.infer<typeof inventory>): Encrypted[] {
    const known = opened.get(workspace)
    return findEncrypted(inventoryFiles(getWorkspace(workspace)), overlay).filter((item) => {
      if (known && !known.has(item.envelope) && opens(vaultPasswords.get(workspace) ?? [], item))
        known.add(item.envelope)
      return !known?.has(item.envelope)
    })
  }

  return {
    /** The files with something that no password given so far opens. */
    locked: call(inventory, (input) => [...new Set(locked(input).map(({ path }) => path))]),

    unlock: call(inventory.extend({ password: z.string().min(1) }), ({ password, ...input }) => {
      const { workspace } = input
      // Ansible strips a password, whether typed or read from a file.
      const given = password.trim()
      const waiting = locked(input)
      // With nothing to try it on, it may be for a file of the playbooks.
      if (waiting.length > 0 && !waiting.some((item) => opens([given], item))) {
        throw new InputError('That password opens nothing in this inventory.')
      }
      vaultPasswords.set(workspace, [...(vaultPasswords.get(workspace) ?? []), given])
      opened.set(workspace, new Set())
      service.emit('prediction.outdated', { workspace })
    }),

    forget: call(workspaceId, (workspace) => {
      opened.delete(workspace)
      if (vaultPasswords.delete(workspace)) service.emit('prediction.outdated', { workspace })
    }),
  }
})

declare module '../api' {
  interface Features {
    vault: typeof feature
  }
}
