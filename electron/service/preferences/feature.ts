import { join } from 'node:path'
import { z } from 'zod'
import { call, defineFeature } from '../api'
import { dataFolder, Document } from '../store'

// The browser's own storage would not do: it goes with the port, which changes at every start.
const schema = z.object({ values: z.record(z.string(), z.json()) })

const preferences = (): Document<z.infer<typeof schema>> =>
  new Document(join(dataFolder(), 'preferences.json'), { version: 1, schema, empty: () => ({ values: {} }) })

export const feature = defineFeature('preferences', () => ({
  read: call(z.void(), (): Record<string, unknown> => preferences().read().values),
  write: call(z.record(z.string(), z.unknown()), (changed) =>
    preferences().update(({ values }) => void Object.assign(values, changed)),
  ),
}))

declare module '../api' {
  interface Features {
    preferences: typeof feature
  }
}
