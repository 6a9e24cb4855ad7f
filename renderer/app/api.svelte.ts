import { createBirpc } from 'birpc'
import type { Api, Events, ServiceEnd, WindowEnd } from '../../electron/service/api'

/** `reconnected` is the window's own: the service sees a new client, so subscribe again to whatever was followed. */
type WindowEvents = Events & { reconnected: undefined }

const RETRY_MS = 1000
const LOST = 'The connection to Phasecast’s service is lost.'

export const connection = $state({ lost: false })

const events = new EventTarget()
const announce = (name: string, detail?: unknown): void => void events.dispatchEvent(new CustomEvent(name, { detail }))

let receive: (data: string) => void
let socket = open()

const service = createBirpc<ServiceEnd, WindowEnd>(
  { event: announce },
  {
    post: async (data: string) => (connection.lost ? Promise.reject(LOST) : (await socket).send(data)),
    on: (listener) => void (receive = listener),
    serialize: JSON.stringify,
    deserialize: JSON.parse,
    timeout: -1,
  },
)

function open(): Promise<WebSocket> {
  const opening = new WebSocket(new URL('api', location.href.replace(/^http/, 'ws')))
  opening.onmessage = ({ data }) => receive(data)
  opening.onclose = () => {
    connection.lost = true
    service.$rejectPendingCalls(({ reject }) => reject(new Error(LOST)))
    // An SSH tunnel that dropped may come back.
    setTimeout(() => (socket = open()), RETRY_MS)
  }
  return new Promise((resolve) => {
    opening.onopen = () => {
      resolve(opening)
      if (!connection.lost) return
      connection.lost = false
      announce('reconnected')
    }
  })
}

const byName = <T>(make: (name: string) => T): object => new Proxy({}, { get: (_, name: string) => make(name) })

/** The service: `await api.workspaces.list()`. A call that fails throws an Error that is fit to show. */
export const api = byName((feature) =>
  byName((name) => async (input: unknown) => {
    // Called from an effect, the rest of this must not count as something that the effect reads.
    await undefined
    return service.call(feature, name, input).catch((error) => {
      throw error instanceof Error ? error : new Error(String(error))
    })
  }),
) as Api

/** Gives the way to stop listening, so it suits `$effect(() => onEvent(…))`. */
export function onEvent<Name extends keyof WindowEvents>(
  name: Name,
  listener: (payload: WindowEvents[Name]) => void,
): () => void {
  const hear = (event: Event): void => listener((event as CustomEvent).detail)
  events.addEventListener(name, hear)
  return () => events.removeEventListener(name, hear)
}
