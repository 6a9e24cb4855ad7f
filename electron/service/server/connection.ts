import { createBirpc } from 'birpc'
import type { WebSocket } from 'ws'
import type { Client, ServiceEnd, WindowEnd } from '../api'
import { describeError } from './describe-error'
import type { Dispatch } from './features'

export function connect(socket: WebSocket, dispatch: Dispatch): Client {
  const client: Client = {
    emit: (name, payload) => void window.event.asEvent(name, payload),
    onClose: (listener) => (socket.readyState === socket.CLOSED ? listener() : void socket.once('close', listener)),
  }
  const window = createBirpc<WindowEnd, ServiceEnd>(
    {
      // An Error has no JSON form, so the window is sent its words.
      call: (feature, name, input) =>
        dispatch(feature, name, input ?? undefined, client).catch((error) => Promise.reject(describeError(error))),
    },
    {
      post: (data: string) => socket.send(data),
      on: (listener) =>
        socket.on('message', (data) => void Promise.resolve(listener(String(data))).catch(() => socket.close(1007))),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    },
  )
  socket.setMaxListeners(0)
  socket.on('error', () => socket.terminate())
  return client
}
