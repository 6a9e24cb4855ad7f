import { closeSync, constants, existsSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../../simulator/base/errors'
import { shellQuote } from '../../../simulator/values/shell'
import { FILES, folderName, type Attempt } from '../runs/attempt'
import { pathWord, wrapperCall, type AttemptName, type ControlHost, type RunState } from '../runs/control-host'
import type { HostSettings } from '../runs/settings'
import { writeAtomically } from '../store'
import { pack } from './archive'
import { Ssh, Unreachable } from './ssh'

const SENT = [FILES.wrapper, FILES.command, FILES.overrides, FILES.recorder, FILES.inventory]

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0

/** Not appended, so that the window and the command line can follow one run and write the same bytes. */
function writeAt(path: string, position: number, bytes: Buffer): void {
  if (bytes.length === 0) return
  const descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT, 0o600)
  try {
    for (let done = 0; done < bytes.length;) done += writeSync(descriptor, bytes, done, undefined, position + done)
  } finally {
    closeSync(descriptor)
  }
}

export function overSsh(workspace: string, settings: HostSettings): ControlHost {
  if (!settings.destination) throw new InputError('Ansible runs elsewhere, and no control host is named yet.')
  const ssh = new Ssh(settings)
  const home = `${pathWord(settings.folder)}/${workspace}`
  // One place for every attempt, since playbooks may keep files of their own beside the inventory.
  const inventoryFile = (copy: string): string => `${home}/${FILES.inventory}/${shellQuote(copy)}`
  const attemptFolder = ({ number, token }: AttemptName): string => `${home}/attempts/${folderName(number)}-${token}`

  async function send(attempt: Attempt, earlier: readonly Attempt[]): Promise<void> {
    const there = attemptFolder(attempt)
    const archive = await pack(
      attempt.folder,
      SENT.filter((name) => existsSync(join(attempt.folder, name))),
    )
    rmSync(join(attempt.folder, FILES.overrides), { force: true })
    await ssh.feed(`umask 077 && mkdir -p ${there} && cd ${there} && tar -xmof -`, archive)
    const stale = new Set(earlier.flatMap(({ inventory }) => inventory.files.map(({ copy }) => inventoryFile(copy))))
    await ssh.ask(`umask 077 && rm -f ${[...stale].join(' ')} && cp -R ${there}/${FILES.inventory} ${home}/`)
  }

  async function refresh(attempt: Attempt, patient = false): Promise<RunState> {
    const [recording, output, contact] = [FILES.recording, FILES.output, FILES.contact].map((name) =>
      join(attempt.folder, name),
    ) as [string, string, string]
    const [recorded, printed] = [sizeOf(recording), sizeOf(output)]
    const answer = await ssh.ask(
      wrapperCall('report', attemptFolder(attempt), String(recorded), String(printed), patient ? 'patient' : ''),
    )
    const start = answer.indexOf('\n') + 1
    const [state, ...numbers] = answer.toString('latin1', 0, start).trim().split(' ')
    const [recordingBytes = NaN, outputBytes = NaN, exit] = numbers.map(Number)
    if (answer.length !== start + recordingBytes + outputBytes) throw new Unreachable('The answer was cut short.')
    if (state === 'missing' && existsSync(contact)) {
      throw new InputError(`The folder of attempt ${attempt.number} is not on ${settings.destination}.`)
    }
    writeAt(recording, recorded, answer.subarray(start, start + recordingBytes))
    writeAt(output, printed, answer.subarray(start + recordingBytes))
    if (exit !== undefined) writeAtomically(join(attempt.folder, FILES.exit), `${exit}\n`)
    if (state === 'running') writeFileSync(contact, new Date().toISOString(), { mode: 0o600 })
    return state === 'running' ? 'running' : 'over'
  }

  return {
    origin: 'ssh',
    name: settings.destination,
    tree: pathWord(settings.tree),
    inventories: ({ sources }) => sources.map(inventoryFile),
    attemptFolder,
    connect: (terminal) => ssh.connect(terminal),
    ask: async (script) => (await ssh.ask(script)).toString(),
    inTerminal: (script) => ssh.inTerminal(script),
    send,
    refresh: (attempt, options) =>
      refresh(attempt, options?.patient).catch((error) =>
        error instanceof Unreachable ? 'unreachable' : Promise.reject(error),
      ),
  }
}
