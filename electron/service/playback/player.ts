import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { fromText, type Launch } from '../terminals'
import type { Cue } from './cues'

/** How many times faster than the run itself. Zero is all at once. */
export const speedSchema = z.number().min(0).max(1000)

/** Nobody wants to sit through a recorded time-out. */
const LONGEST_WAIT_SECONDS = 3
const SHORTEST_SLEEP_SECONDS = 0.02

const speeds = new Map<string, number>()

/** It applies at once to whatever is playing in that workspace. */
export const setSpeed = (workspace: string, speed: number): void => void speeds.set(workspace, speed)

/** Plays cues at the workspace's speed. Ctrl-C stops it, with a status other than 0. */
export const play = (workspace: string, cues: Iterable<Cue>, onCue?: (cue: Cue) => void): Launch =>
  fromText(async function* () {
    let owed = 0
    for (const cue of cues) {
      const speed = speeds.get(workspace) ?? 1
      owed += speed === 0 ? 0 : Math.min(cue.seconds / speed, LONGEST_WAIT_SECONDS)
      if (owed >= SHORTEST_SLEEP_SECONDS) {
        await sleep(owed * 1000)
        owed = 0
      }
      yield cue.text
      onCue?.(cue)
    }
  })
