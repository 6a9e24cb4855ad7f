import { execFile, type ExecFileException } from 'node:child_process'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import { z } from 'zod'
import { InputError, LimitError } from '../../../simulator/base/errors'
import { shorten } from '../../../simulator/base/text'

/** A script may catch any gentler signal, and would then be waited for for ever. */
const LIMITS = { maxBuffer: 32 * 1024 ** 2, killSignal: 'SIGKILL' } as const

const groupSchema = z.union([
  z.array(z.string()),
  z.object({ hosts: z.array(z.string()) }).transform(({ hosts }) => hosts),
])

/** Gives the JSON as text, since parsing it here would turn 1.0 into 1. */
async function ask(script: string, args: string[], seconds: number): Promise<string> {
  const running = promisify(execFile)(script, args, { ...LIMITS, timeout: seconds * 1000, cwd: dirname(script) })
  running.child.stdin?.end()
  const { stdout } = await running.catch((error: ExecFileException) => {
    if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') throw new LimitError('The script printed more than 32 MB.')
    if (error.killed) throw new LimitError(`The script took over ${seconds} seconds.`)
    throw new InputError(`The script failed: ${shorten(error.stderr?.trim() || error.message, 500)}`)
  })
  try {
    z.record(z.string(), z.unknown()).parse(JSON.parse(stdout))
  } catch {
    throw new InputError(`The script did not answer ${args[0]} with a JSON object.`)
  }
  return stdout.trim()
}

/** Runs a dynamic inventory script as Ansible does: `--list`, then `--host` for each where that gave no `_meta`. */
export async function runInventoryScript(script: string, seconds = 120): Promise<string> {
  const listed = await ask(script, ['--list'], seconds)
  const groups = JSON.parse(listed) as Record<string, unknown>
  const hosts = new Set(Object.values(groups).flatMap((group) => groupSchema.safeParse(group).data ?? []))
  if ('_meta' in groups || hosts.size === 0) return listed
  const variables: string[] = []
  for (const host of hosts) variables.push(`${JSON.stringify(host)}: ${await ask(script, ['--host', host], seconds)}`)
  return `${listed.slice(0, -1)}, "_meta": {"hostvars": {${variables.join(', ')}}}}`
}
