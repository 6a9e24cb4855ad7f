import { basename } from 'node:path'
import { z } from 'zod'
import { call, defineFeature } from '../api'
import { closeTab, listTabs, openTab, type TabInfo } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { compareRuns } from './compare'
import { cuesOf } from './cues'
import { readRun, runSchema, runsIn, sourcesOf, type RunName } from './past-runs'
import { play, setSpeed, speedSchema } from './player'

function playBack(workspace: string, run: RunName, from: number): TabInfo {
  const recording = readRun(run)
  const source = sourcesOf(getWorkspace(workspace)).find(({ path }) => path === run.path)
  const title = source?.title ?? basename(run.path)
  for (const { id, kind } of listTabs(workspace)) if (kind === 'playback') closeTab(id)
  return openTab({ workspace, title: `Playback: ${title}`, kind: 'playback' }, async ({ terminal }) => {
    terminal.say(`Playback of a ${source?.simulated ? 'simulated' : 'recorded'} run, ${title}. Nothing is running.`)
    await terminal.run(play(workspace, cuesOf(recording, from)))
    terminal.say('\nEnd of playback.')
  })
}

export const feature = defineFeature('playback', () => ({
  sources: call(workspaceId, (id) => sourcesOf(getWorkspace(id))),
  runs: call(absolutePath, runsIn),
  /** `from` is the place of a task in the run. */
  play: call(z.object({ workspace: workspaceId, run: runSchema, from: z.number().int().min(0) }), (input) =>
    playBack(input.workspace, input.run, input.from),
  ),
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
