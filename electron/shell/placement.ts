import type { Rectangle } from 'electron'
import { join } from 'node:path'
import { z } from 'zod'
import { dataFolder, Document } from '../service/store'

const FIRST_SIZE = { width: 1440, height: 900 }

const schema = z.object({
  bounds: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }).optional(),
  maximized: z.boolean(),
})

export type Placement = z.infer<typeof schema>

export const placementDocument = (): Document<Placement> =>
  new Document(join(dataFolder(), 'window.json'), { version: 1, schema, empty: () => ({ maximized: false }) })

/** Where the window was, made to fit `area`: the screen that it was on may be gone, as after a talk. */
export function fitInto(area: Rectangle, bounds?: Rectangle): Rectangle {
  const width = Math.min((bounds ?? FIRST_SIZE).width, area.width)
  const height = Math.min((bounds ?? FIRST_SIZE).height, area.height)
  const place = (wanted: number | undefined, start: number, room: number): number =>
    wanted === undefined ? start + Math.round(room / 2) : Math.min(Math.max(wanted, start), start + room)
  return {
    x: place(bounds?.x, area.x, area.width - width),
    y: place(bounds?.y, area.y, area.height - height),
    width,
    height,
  }
}
