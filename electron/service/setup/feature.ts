import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { z } from 'zod'
import { call, defineFeature } from '../api'
import { absolutePath } from '../workspaces'
import { ensureLab, relocateLab } from './lab'
import { inventoryFrom, TEMPLATES } from './templates'
import { findInstalledTree, summariseTree } from './trees'

/** What it takes to start a workspace. */
export const feature = defineFeature('setup', () => {
  // There may be no lab workspace yet.
  relocateLab().catch(() => undefined)
  return {
    lab: call(z.void(), ensureLab),
    installedTree: call(z.void(), findInstalledTree),
    tree: call(absolutePath, summariseTree),
    /** Never replaces a file. */
    createInventory: call(
      z.object({
        path: absolutePath,
        template: z.enum(TEMPLATES),
        release: z
          .string()
          .regex(/^\d+\.\d+$/)
          .optional(),
      }),
      ({ path, template, release }) => {
        mkdirSync(dirname(path), { recursive: true })
        writeFileSync(path, inventoryFrom(template, release), { flag: 'wx', mode: 0o600 })
      },
    ),
  }
})

declare module '../api' {
  interface Features {
    setup: typeof feature
  }
}
