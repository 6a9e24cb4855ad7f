import { basename } from 'node:path'
import { z } from 'zod'
import { call, defineFeature } from '../api'
import { closeTab, listTabs, openTab, type TabInfo } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { compareRuns } from './compare'
import { cuesOf } from './cues'
import { readRun, runSchema, runsIn, sourcesOf } from './past-runs'
import { play, setSpeed, speedSchema } from './player'

const place = z.number().int().min(0)
/** `from` and `to` are the places of tasks in the run. */
const playbackSchema = z.object({ workspace: workspaceId, run: runSchema, from: place, to: place.optional() })

function playBack({ workspace, run, from, to }: z.infer<typeof playbackSchema>): TabInfo {
  const recording = readRun(run)
  const source = sourcesOf(getWorkspace(workspace)).find(({ path }) => path === run.path)
  const title = source?.title ?? basename(run.path)
  for (const { id, kind } of listTabs(workspace)) if (kind === 'playback') closeTab(id)
  return openTab({ workspace, title: `Playback: ${title}`, kind: 'playback' }, async ({ terminal }) => {
    terminal.say(`Playback of a ${source?.simulated ? 'simulated' : 'recorded'} run, ${title}. Nothing is running.`)
    await terminal.run(play(workspace, cuesOf(recording, from, to)))
    terminal.say('\nEnd of playback.')
  })
}

export const feature = defineFeature('playback', () => ({
  sources: call(workspaceId, (id) => sourcesOf(getWorkspace(id))),
  runs: call(absolutePath, runsIn),
  play: call(playbackSchema, playBack),
  setSpeed: call(z.object({ workspace: workspaceId, speed: speedSchema }), ({ workspace, speed }) =>
    setSpeed(workspace, speed),
  ),
  compare: call(z.tuple([runSchema, runSchema]), ([before, after]) => compareRuns(readRun(before), readRun(after))),
}))

declare module '../api' {
  interface Features {
    playback: typeof feature
  }
}
