import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { InputError } from '../../../simulator/base/errors'
import { SHARES_CONNECTION } from '../remote/ssh'
import { EXIT_BY_CTRL_C, type Launch, type Terminal } from '../terminals'
import type { Workspace } from '../workspaces'
import { FILES, type Attempt } from './attempt'
import { WRAPPER, wrapperCall, type ControlHost } from './control-host'
import { readAttemptIn } from './history'
import { settle } from './settle'
import { controlHostOf, isStarting } from './standing'

const REFRESH_MILLISECONDS = SHARES_CONNECTION ? 1000 : 5000
const LONGEST_RETRY_SECONDS = 30

export const writeWrapper = (folder: string): void =>
  writeFileSync(join(folder, FILES.wrapper), WRAPPER, { mode: 0o600 })

/** Waits, unless Ctrl-C cuts it short. */
const pause =
  (seconds: number): Launch =>
  () => {
    const early = new AbortController()
    return {
      exited: sleep(seconds * 1000, 0, { signal: early.signal }).catch(() => EXIT_BY_CTRL_C),
      write: (keys) => keys.includes('\x03') && early.abort(),
      pause: () => undefined,
      resume: () => undefined,
      hangUp: () => early.abort(),
    }
  }

/** Gives false where the user stops trying. */
async function reconnect(host: ControlHost, terminal: Terminal): Promise<boolean> {
  terminal.say(`\nThe connection to ${host.name} is lost. The run goes on there.`)
  for (let seconds = 1; !terminal.closed.aborted; seconds = Math.min(seconds * 2, LONGEST_RETRY_SECONDS)) {
    terminal.say(`Connecting again in ${seconds} s. Ctrl-C stops trying, and leaves the run alone.`)
    if ((await terminal.run(pause(seconds))) !== 0) break
    if (await host.connect(terminal)) return true
  }
  return false
}

/** While the terminal shows the run, this keeps the copy of its recording up to date. */
async function mirror(host: ControlHost, attempt: Attempt, until: AbortSignal): Promise<void> {
  while (host.origin === 'ssh' && (await sleep(REFRESH_MILLISECONDS, true, { signal: until }).catch(() => false))) {
    // What is wrong is reported by the refresh that follows the terminal's end.
    await host.refresh(attempt, { patient: true }).catch(() => undefined)
  }
}

async function show(host: ControlHost, attempt: Attempt, terminal: Terminal, mode: 'run' | 'watch'): Promise<void> {
  const folder = host.attemptFolder(attempt)
  const shown = new AbortController()
  const mirroring = mirror(host, attempt, shown.signal)
  try {
    await terminal.run(host.inTerminal(`exec sh ${folder}/${FILES.wrapper} ${mode} ${folder}`))
  } finally {
    shown.abort()
    await mirroring
  }
}

/**
 * Shows an attempt until it is over, through lost connections, and gives it with its result. It has none where the
 * terminal closed or the user stopped trying; the run itself goes on.
 */
export async function follow(
  host: ControlHost,
  attempt: Attempt,
  terminal: Terminal,
  start: boolean,
): Promise<Attempt> {
  if (start) await show(host, attempt, terminal, 'run')
  while (!terminal.closed.aborted) {
    const state = readAttemptIn(attempt.folder)?.result ? 'over' : await host.refresh(attempt)
    if (state === 'over') return settle(attempt)
    if (state === 'unreachable' && !(await reconnect(host, terminal))) break
    if (state === 'unreachable' || terminal.closed.aborted) continue
    terminal.say(`Attempt ${attempt.number}, ${attempt.step.title}, is still running. Its output, from the start:`)
    if (host.origin === 'here') writeWrapper(attempt.folder)
    await show(host, attempt, terminal, 'watch')
    await sleep(200)
  }
  return attempt
}

export async function connected(host: ControlHost, terminal: Terminal): Promise<ControlHost> {
  if (await host.connect(terminal)) return host
  throw new InputError(`Could not log in to ${host.name}.`)
}

/** Picks up a run that this process did not start, or lost. */
export async function pickUp(workspace: Workspace, attempt: Attempt, terminal: Terminal): Promise<Attempt> {
  if (attempt.origin === 'simulated') throw new InputError('A simulated run shows only in the window that plays it.')
  while (isStarting(attempt) && !readAttemptIn(attempt.folder)?.result) await sleep(200)
  return follow(await connected(controlHostOf(workspace, attempt), terminal), attempt, terminal, false)
}

/** For a run that Ctrl-C does not end. */
export async function killRun(workspace: Workspace, attempt: Attempt): Promise<void> {
  const host = controlHostOf(workspace, attempt)
  await host.ask(wrapperCall('kill', host.attemptFolder(attempt)))
}
