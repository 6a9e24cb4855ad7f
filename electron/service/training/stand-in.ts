import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatEvent, RecordingReader, summarize, type RecordingEvent } from '../../../simulator/recording'
import { cuesOf, type Cue } from '../playback/cues'
import { play } from '../playback/player'
import { FILES } from '../runs/attempt'
import type { StandIn, StandInOffer } from '../runs/stand-ins'
import { EXIT_BY_CTRL_C } from '../terminals'
import type { Workspace } from '../workspaces'
import { examiner, type Examined } from './examiner'
import { progressIn } from './progress'

/** Ansible's status when a host has failed. */
const EXIT_FAILED = 2

async function allEvents({ stream }: Examined): Promise<RecordingEvent[]> {
  const pages: RecordingEvent[][] = []
  for await (const page of stream('events', undefined)) pages.push(page)
  return pages.flat()
}

/** Plays the simulation in Ansible's place, and records it as it goes, so that the phases show live. */
const simulatedRun =
  ({ id, untrusted }: Workspace): StandIn =>
  async ({ request, attempt, terminal }) => {
    terminal.say('SIMULATED RUN. Ansible is not running and no host is touched.')
    const events = await examiner(untrusted)(request, allEvents)
    const reader = new RecordingReader()
    for (const event of events) reader.add(event)
    const recording = reader.recordings[0]!

    const append = (name: string, text: string): void =>
      appendFileSync(join(attempt.folder, name), text, { mode: 0o600 })
    let written = 0
    function keep({ task, text }: Cue): void {
      const isAhead = (event: RecordingEvent): boolean =>
        task !== undefined && (event.event === 'task' ? event.id > task.id : /^(end|abort)$/.test(event.event))
      const from = written
      while (written < events.length && !isAhead(events[written]!)) written++
      append(FILES.recording, events.slice(from, written).map(formatEvent).join(''))
      append(FILES.output, text.replaceAll('\n', '\r\n'))
    }
    append(FILES.output, 'SIMULATED RUN\r\n')
    if ((await terminal.run(play(id, cuesOf(recording), keep))) !== 0) return EXIT_BY_CTRL_C
    return summarize(recording).outcome === 'complete' ? 0 : EXIT_FAILED
  }

/** Only an exercise that is known to be a real one ever runs Ansible. */
export const standIn: StandInOffer = (workspace) =>
  workspace.origin === 'exercise' && progressIn(workspace.id)?.mode !== 'real' ? simulatedRun(workspace) : undefined
