import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { InputError } from '../../../simulator/base/errors'
import { formatEvent, parseRecordings, type AbortEvent } from '../../../simulator/recording'
import { installRecorder, recorderEnvironment } from '../../service/recorder'
import privatePlaces from '../../service/runs/private-places.sh?raw'
import { reasonOf } from '../../service/server/describe-error'
import { UsageError, type Command } from '../command'
import { checkOutput, describeRun } from '../recording-files'

/** What ansible-playbook exits with after Ctrl-C. */
const INTERRUPTED = 99

/** Gives the exit code as a shell would. */
async function runRecorded([program = '', ...args]: string[], recording: string): Promise<number> {
  const recorderFolder = mkdtempSync(join(tmpdir(), 'phasecast-recorder-'))
  try {
    installRecorder(recorderFolder)
    const environment = process.env
    const env = {
      ...environment,
      ...recorderEnvironment({ recorderFolder, recording, workingFolder: '.', environment }),
    }
    spawnSync('/bin/sh', ['-c', `${privatePlaces}\nmake_private_places >&2`], { stdio: 'inherit' })
    const child = spawn(program, args, { env, stdio: 'inherit' })
    // The terminal sends Ctrl-C to Ansible too, which is left to end in its own time.
    process.on('SIGINT', () => undefined).on('SIGTERM', () => child.kill())
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals]
    return code ?? 128 + constants.signals[signal]
  } catch (error) {
    // After `su`, PATH may hold root's folders, and the search then ends in EACCES.
    const { code, syscall } = error as NodeJS.ErrnoException
    if (!syscall?.startsWith('spawn') || (code !== 'ENOENT' && code !== 'EACCES')) throw error
    throw new InputError(
      `There is no ${program} on PATH that you can run. Install Ansible, or copy the recorder to the control host.`,
    )
  } finally {
    rmSync(recorderFolder, { recursive: true, force: true })
  }
}

/** Ansible tells a callback nothing when it stops without a recap, so the reason is added here. */
function finish(path: string, from: number, code: number): string {
  const recording = parseRecordings(readFileSync(path).subarray(from), path).at(-1)
  if (!recording) {
    if (statSync(path).size === 0) rmSync(path)
    return 'Nothing was recorded: no playbook began, or the disk is full.'
  }
  if (!recording.end && code !== 0) {
    const interrupted = code === INTERRUPTED || (code > 128 && code < 160)
    const abort: AbortEvent = { event: 'abort', interrupted, message: `Ansible stopped with exit code ${code}` }
    appendFileSync(path, `\n${formatEvent(abort)}`)
    recording.add(abort)
  }
  return `The run ${describeRun(recording)}. Recorded in ${path}.`
}

export const command: Command = {
  summary: 'run ansible-playbook, and record the run for later predictions',
  usage: `usage: phasecast record [-o RECORDING] -- ansible-playbook ...
       phasecast record --copy-to FOLDER

  -o, --output RECORDING      the file to write or add to (default: phasecast-DATE.jsonl)
  --copy-to FOLDER            only write the recorder there, to carry to a control host

The exit code is Ansible's.`,

  async run(args) {
    const options = { output: { type: 'string', short: 'o' }, 'copy-to': { type: 'string' } } as const
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true })
    if (values['copy-to'] !== undefined) {
      console.log(`Wrote ${installRecorder(values['copy-to'])}. Its first lines say how to use it.`)
      return 0
    }
    if (positionals.length === 0) throw new UsageError('give the ansible-playbook command after --')
    const path = values.output ?? `phasecast-${new Date().toISOString().replace(/[-:]|\..*/g, '')}.jsonl`
    checkOutput(path)
    // A place that cannot be written shows now, and not after the install.
    appendFileSync(path, '', { mode: 0o600 })
    const from = statSync(path).size
    const code = await runRecorded(positionals, path).catch((error: unknown) => {
      if (from === 0) rmSync(path)
      throw error
    })
    try {
      console.error(`phasecast: ${finish(path, from, code)}`)
    } catch (error) {
      // A script that calls this goes by Ansible's status, whatever became of the recording.
      console.error(`phasecast: The recording ${path} is incomplete: ${reasonOf(error)}`)
    }
    return code
  },
}
