import { execFile, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { transcript, type Entry } from './transcript'

const banner = spawnSync('ansible-playbook', ['--version'], { encoding: 'utf8' }).stdout as string | null

/** The version of the `ansible-playbook` on PATH. */
export const realVersion = banner?.match(/\d+\.\d+\.\d+/)?.[0]
if (!realVersion) console.warn('There is no ansible-playbook on PATH, so the comparisons with it are skipped.')

/** From 2.10 on, some of 2.9's filters and lookups come with the `ansible` package, and not with ansible-core. */
export const lacksCollections = /\[core /.test(banner ?? '') && spawnSync('ansible-community').error !== undefined
export const NO_COLLECTIONS = 'It needs the collections of the "ansible" package, and only ansible-core is installed.'

export interface RealRun {
  readonly output: string
  readonly entries: readonly Entry[]
  readonly succeeded: boolean
  readonly transcript: string
}

export async function runAnsible(folder: string, args: readonly string[]): Promise<RealRun> {
  const scratch = mkdtempSync(join(tmpdir(), 'phasecast-transcript-'))
  const file = join(scratch, 'results.jsonl')
  writeFileSync(file, '')
  const env = {
    ...process.env,
    ANSIBLE_CALLBACK_PLUGINS: join(import.meta.dirname, 'callback_plugins'),
    PYTHONHASHSEED: '0',
    TRANSCRIPT_FILE: file,
  }
  const { output, succeeded } = await new Promise<{ output: string; succeeded: boolean }>((resolve) => {
    execFile('ansible-playbook', args, { cwd: folder, env }, (error, stdout, stderr) =>
      resolve({ output: stdout + stderr, succeeded: !error }),
    )
  })
  const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean)
  rmSync(scratch, { recursive: true })
  const entries = lines.map((line) => JSON.parse(line) as Entry)
  return { output, entries, succeeded, transcript: transcript(entries, succeeded) }
}
