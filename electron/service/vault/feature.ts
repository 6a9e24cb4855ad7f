import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { remember } from '../../../simulator/base/remember'
import { call, defineFeature } from '../api'
import { getWorkspace, inventoryFiles, workspaceId } from '../workspaces'
import { findEncrypted, opens, type Encrypted } from './encrypted'
import { passwordsOf, typedPasswords } from './passwords'

const inventory = z.object({ workspace: workspaceId, overlay: z.record(z.string(), z.string()) })

export const feature = defineFeature('vault', (service) => {
  /** Opening one costs 10,000 rounds of a hash, too much to repeat at every pause in typing. */
  const opened = new Map<string, Set<string>>()

  function locked({ workspace: id, overlay }: z.infer<typeof inventory>): Encrypted[] {
    const workspace = getWorkspace(id)
    const known = remember(opened, id, () => new Set<string>())
    return findEncrypted(inventoryFiles(workspace), overlay).filter((item) => {
      if (!known.has(item.envelope) && opens(passwordsOf(workspace), item)) known.add(item.envelope)
      return !known.has(item.envelope)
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
      typedPasswords.set(workspace, [...(typedPasswords.get(workspace) ?? []), given])
      service.emit('prediction.outdated', { workspace })
    }),

    forget: call(workspaceId, (workspace) => {
      opened.delete(workspace)
      if (typedPasswords.delete(workspace)) service.emit('prediction.outdated', { workspace })
    }),
  }
})

declare module '../api' {
  interface Features {
    vault: typeof feature
  }
}
