import type { RecordingEvent } from '../recording'
import { eventsOf } from '../training/events'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    events: { params: undefined; result: Iterable<RecordingEvent> }
  }
}

/** The simulated run as a recording, to be played. */
export const query: Query<'events'> = eventsOf
