import { z } from 'zod'
import type { Client, Feature, Service } from '../api'

const features = Object.values(import.meta.glob<Feature>('../*/feature.ts', { import: 'feature', eager: true }))

export type Dispatch = (feature: string, name: string, input: unknown, client: Client) => Promise<unknown>

export function startFeatures(service: Service): Dispatch {
  const calls = new Map(
    features.flatMap((feature) =>
      Object.entries(feature.start(service)).map(([name, call]) => [`${feature.name}.${name}`, call] as const),
    ),
  )
  return async (feature, name, input, client) => {
    const call = calls.get(`${feature}.${name}`)
    if (!call) throw new Error(`The service has no call ${feature}.${name}.`)
    const checked = call.input.safeParse(input)
    if (!checked.success) throw new Error(`Wrong input for ${feature}.${name}: ${z.prettifyError(checked.error)}`)
    return call.run(checked.data, client)
  }
}
