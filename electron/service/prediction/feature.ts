import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import type { Fix, Span } from '../../../simulator/base/span'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { QueryName } from '../../../simulator/queries'
import { call, defineFeature, type Client } from '../api'
import type { Progress } from '../simulator'
import { absolutePath, getWorkspace, requestFor, workspaceId } from '../workspaces'
import { closeSimulators, holdSimulator, withSimulator } from './simulators'

/** Why there is no verdict. */
export interface Problem {
  readonly message: string
  readonly span?: Span
  readonly fix?: Fix
}

/** Neither, where a newer prediction cancelled this one. */
export interface Answer {
  readonly verdict?: Verdict
  readonly problem?: Problem
}

export const feature = defineFeature('prediction', (service) => {
  /** Each window's latest prediction, which holds its simulator up for queries. */
  const latest = new WeakMap<Client, AbortController>()
  service.onStop(closeSimulators)

  function supersede(client: Client): AbortSignal {
    if (!latest.has(client)) client.onClose(() => latest.get(client)?.abort())
    latest.get(client)?.abort()
    const next = new AbortController()
    latest.set(client, next)
    return next.signal
  }

  return {
    predict: call(
      z.object({ workspace: workspaceId, overlay: z.record(absolutePath, z.string()) }),
      async ({ workspace: id, overlay }, client): Promise<Answer> => {
        const signal = supersede(client)
        const { simulator, release } = holdSimulator(id)
        signal.addEventListener('abort', release)
        const onProgress = (progress: Progress): void =>
          void (signal.aborted || client.emit('prediction.progress', progress))
        try {
          const workspace = getWorkspace(id)
          const request = await requestFor(workspace, overlay)
          return { verdict: await simulator.predict(request, { signal, onProgress, untrusted: workspace.untrusted }) }
        } catch (error) {
          if (signal.aborted) return {}
          if (error instanceof InputError)
            return { problem: { message: error.message, span: error.span, fix: error.fix } }
          throw error
        }
      },
    ),

    cancel: call(z.void(), (_, client) => void supersede(client)),

    /** The window's `prediction.query` gives this the types of simulator/queries. */
    query: call(
      z.object({ workspace: workspaceId, name: z.string().regex(/^[\w-]+$/), params: z.unknown().optional() }),
      ({ workspace, name, params }): Promise<unknown> =>
        withSimulator(workspace, (simulator) => simulator.query(name as QueryName, params as never)),
    ),
  }
})

declare module '../api' {
  interface Features {
    prediction: typeof feature
  }
  interface Events {
    'prediction.progress': Progress
    /** Emitted by any feature whose share of the request has changed. The window then predicts again. */
    'prediction.outdated': { readonly workspace: string }
  }
}
