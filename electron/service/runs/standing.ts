import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { overSsh } from '../remote/over-ssh'
import { isAlive } from '../terminals'
import type { Workspace } from '../workspaces'
import { FILES, type Attempt } from './attempt'
import type { ControlHost } from './control-host'
import { listAttempts, removeStaleDrafts } from './history'
import { runSettings } from './settings'
import { settle } from './settle'
import { thisMachine } from './this-machine'

/** Time enough to upload an attempt. Past it, a process with the owner's number is taken for another. */
const STARTING_SECONDS = 120
const CONTACT_SECONDS = 20

/** `out-of-contact`: it was left running on a control host that nobody here is connected to. */
export type Standing = 'running' | 'out-of-contact'

export interface History {
  readonly attempts: readonly Attempt[]
  /** The attempt that is not known to be over. */
  readonly open?: { readonly attempt: Attempt; readonly standing: Standing }
}

/** For a new run, or for an attempt that began there. */
export const controlHostOf = (workspace: Workspace, attempt?: Attempt): ControlHost =>
  (attempt ? attempt.origin === 'ssh' : workspace.controlHost === 'elsewhere')
    ? overSsh(workspace.id, runSettings(workspace.id).read().host)
    : thisMachine(workspace)

const secondsSince = (time: number): number => (Date.now() - time) / 1000

const isOwned = ({ owner }: Attempt): boolean => owner !== undefined && isAlive(owner)

/** Its owner has made its folder, and is about to start the run. */
export const isStarting = (attempt: Attempt): boolean =>
  ![FILES.group, FILES.contact, FILES.exit].some((name) => existsSync(join(attempt.folder, name))) &&
  isOwned(attempt) &&
  secondsSince(Date.parse(attempt.started ?? '')) < STARTING_SECONDS

/** Undefined where it is over. This asks no other machine. */
async function standingOf(workspace: Workspace, attempt: Attempt): Promise<Standing | undefined> {
  if (existsSync(join(attempt.folder, FILES.exit))) return undefined
  if (attempt.origin === 'simulated') return isOwned(attempt) ? 'running' : undefined
  if (isStarting(attempt)) return 'running'
  if (attempt.origin === 'ssh') {
    const heard = statSync(join(attempt.folder, FILES.contact), { throwIfNoEntry: false })?.mtimeMs ?? 0
    return secondsSince(heard) < CONTACT_SECONDS ? 'running' : 'out-of-contact'
  }
  const here = attempt.origin === 'here' && process.platform !== 'win32'
  return here && (await thisMachine(workspace).refresh(attempt)) === 'running' ? 'running' : undefined
}

/** Every attempt. Those that ended, or were cut off, while nobody watched get their results first. */
export async function historyOf(workspace: Workspace): Promise<History> {
  removeStaleDrafts(workspace.id)
  const attempts: Attempt[] = []
  let open: History['open']
  for (const attempt of listAttempts(workspace.id)) {
    const standing = attempt.result ? undefined : await standingOf(workspace, attempt)
    if (standing) open = { attempt, standing }
    attempts.push(attempt.result || standing ? attempt : await settle(attempt))
  }
  return { attempts, open }
}
