import { mkdtempSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { decodeText } from '../../../simulator/base/text'
import { parseEvent } from '../../../simulator/recording'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { reasonOf } from '../server/describe-error'
import { Document, makePrivateFolder, StoreError, type Format } from '../store'
import { workspaceFolder } from '../workspaces/store'
import { attemptSchema, FILES, folderName, type Attempt, type AttemptRecord, type Result } from './attempt'
import { readPart } from './read-part'

const FORMAT: Format<{ attempt?: AttemptRecord }> = {
  version: 1,
  schema: z.object({ attempt: attemptSchema.optional() }),
  empty: () => ({}),
}

const DRAFT = '.draft-'
const FIRST_LINE_BYTES = 2 ** 16
const STALE_MILLISECONDS = 5 * 60_000

export class BusyError extends InputError {}

const documentIn = (folder: string): Document<{ attempt?: AttemptRecord }> =>
  new Document(join(folder, 'attempt.json'), FORMAT)

export const attemptsFolder = (workspace: string): string => `${workspaceFolder(workspace)}/attempts`

export const attemptFolder = (workspace: string, number: number): string =>
  `${attemptsFolder(workspace)}/${folderName(number)}`

const numbersIn = (workspace: string): number[] =>
  diskFiles
    .list(attemptsFolder(workspace))
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .sort((a, b) => a - b)

export const nextNumber = (workspace: string): number => (numbersIn(workspace).at(-1) ?? 0) + 1

export const readAttemptIn = (folder: string): AttemptRecord | undefined => documentIn(folder).read().attempt

export function readAttempt(workspace: string, number: number): Attempt | undefined {
  const folder = attemptFolder(workspace, number)
  const attempt = readAttemptIn(folder)
  return attempt && { ...attempt, number, folder }
}

/** Oldest first. One whose record was damaged is left out, and keeps its folder and its number. */
export const listAttempts = (workspace: string): Attempt[] =>
  numbersIn(workspace).flatMap((number) => readAttempt(workspace, number) ?? [])

/** Even one that failed halfway leaves nothing that can be counted on. */
const wipedHosts = ({ step, result }: Attempt): boolean =>
  step.kind === 'uninstall' && (result?.outcome === 'complete' || result?.changed === true)

/** The attempts that made the hosts what they are. */
export const sinceUninstall = (attempts: readonly Attempt[]): Attempt[] =>
  attempts.slice(attempts.findLastIndex(wipedHosts) + 1)

/** A draft that a kill left behind may hold overrides. */
export function removeStaleDrafts(workspace: string): void {
  for (const name of diskFiles.list(attemptsFolder(workspace)).filter((name) => name.startsWith(DRAFT))) {
    const path = join(attemptsFolder(workspace), name)
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
    if (Date.now() - changed > STALE_MILLISECONDS) rmSync(path, { recursive: true, force: true })
  }
}

/**
 * Makes the attempt's folder aside, and then gives it its number. Only one rename can take a number, and a number is
 * only asked for once the attempt before it is over. That is the workspace's lock, and no crash can leave it stuck.
 */
export async function addAttempt(
  workspace: string,
  number: number,
  record: AttemptRecord,
  fill: (folder: string) => void,
): Promise<Attempt> {
  const draft = toSimulatorPath(mkdtempSync(join(makePrivateFolder(attemptsFolder(workspace)), DRAFT)))
  const folder = attemptFolder(workspace, number)
  try {
    fill(draft)
    await documentIn(draft).update((data) => (data.attempt = record))
    renameSync(draft, folder)
    return { ...record, number, folder }
  } catch (error) {
    rmSync(draft, { recursive: true, force: true })
    if (diskFiles.kind(folder)) throw new BusyError('Another run has just started on this workspace.')
    if (!(error instanceof Error && 'syscall' in error)) throw error
    throw new StoreError(`The run cannot be kept in ${attemptsFolder(workspace)}: ${reasonOf(error)}.`)
  }
}

/** The first result to be written stands. */
export async function recordResult(attempt: Attempt, result: Result): Promise<Attempt> {
  const stands = await documentIn(attempt.folder).update((data) => data.attempt && (data.attempt.result ??= result))
  return { ...attempt, result: stands ?? result }
}

/** The full text of each inventory file as it was for this attempt, by the path of the user's own file. */
export const inventoryOf = ({ folder, inventory }: Attempt): Record<string, string> =>
  Object.fromEntries(
    inventory.files.flatMap(({ path, copy }) => {
      const bytes = diskFiles.read(join(folder, FILES.inventory, copy))
      return bytes ? [[path, decodeText(bytes)]] : []
    }),
  )

/** A run that ended before Ansible loaded its plugins has none. One that is damaged is left where it is, unused. */
export function recordingOf({ folder }: Attempt): string | undefined {
  const path = `${folder}/${FILES.recording}`
  const [first = ''] = readPart(path, FIRST_LINE_BYTES).split('\n', 1)
  return parseEvent(first, path)?.event === 'start' ? path : undefined
}
