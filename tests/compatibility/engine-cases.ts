import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from 'vitest'
import { BASE_ANSIBLE_VERSION } from '../../simulator/base/dialect'
import { InputError } from '../../simulator/base/errors'
import type { PredictRequest } from '../../simulator/predict/request'
import { simulate } from '../support/simulate'
import { simulatedTranscript, transcript } from '../support/transcript'

type Options = Pick<PredictRequest, 'extraVars' | 'limit' | 'tags' | 'skipTags'>

export interface EngineCase {
  readonly name: string
  readonly folder: string
  readonly request: PredictRequest
  /** The same for `ansible-playbook`. */
  readonly args: readonly string[]
  /** Takes out of a transcript what is known to differ. */
  comparable(transcript: string): string
}

const CASES = resolve(import.meta.dirname, '../cases/engine')

/** Each is listed in docs/compatibility.md. */
const KNOWN_DIFFERENCES: Record<string, (transcript: string) => string> = {
  // Ansible 2.9 lets one host run `always` while another is yet to start its rescue.
  'block-includes': (text) => ['a', 'b'].map((host) => text.match(new RegExp(`^  ${host}: .*`, 'gm'))).join('\n'),
  // Ansible reports the include as ok, and then fails the host with no result.
  'error-missing-role': (text) => text.replace('absent\n  a: failed', 'absent\n  a: ok'),
  // Ansible 2.14 skips a role that has run when it is included with `allow_duplicates: false`.
  'role-duplicates': (text) =>
    text.replace(/(?<=include_role[^]*include_role.*\n.*\n.*\n)once : debug\n.*"once 2"\n.*\n/, ''),
  // Ansible stops before it reports the task that notified.
  'handlers-missing': (text) => text.replace('debug\n  a: changed "changed"\n', ''),
}

function readCase(name: string): EngineCase {
  const folder = join(CASES, name)
  const file = join(folder, 'options.json')
  const options: Options = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
  const [playbook, hosts] = [join(folder, 'playbook.yml'), join(folder, 'hosts')]
  const flags = { '-e': options.extraVars, '-l': options.limit, '-t': options.tags, '--skip-tags': options.skipTags }
  const args = Object.entries(flags).flatMap(([flag, values]) =>
    [values ?? []].flat().flatMap((value) => [flag, value]),
  )
  return {
    name,
    folder,
    comparable: KNOWN_DIFFERENCES[name] ?? ((text) => text),
    request: { playbook, inventories: [hosts], controlHost: 'here', workingFolder: folder, ...options },
    // With one fork, hosts answer in the inventory's order, on which added hosts and includes depend.
    args: [playbook, '-i', hosts, '--forks', '1', ...args],
  }
}

export const ENGINE_CASES = readdirSync(CASES).map(readCase)

/** The cases of which the simulator says that it cannot tell. From 2.10 on a collection may supply any module. */
const isBeyondUs = (name: string, version: string): boolean =>
  name === 'hash-merge' || (name === 'error-unknown-module' && version !== BASE_ANSIBLE_VERSION)

export async function expectAgreement(engineCase: EngineCase, ansibleVersion: string, real: string): Promise<void> {
  const { name, request, comparable } = engineCase
  const simulation = await simulate({ ...request, ansibleVersion }).catch((error) => {
    if (!(error instanceof InputError)) throw error
  })
  if (isBeyondUs(name, ansibleVersion)) return void expect(simulation?.verdict.outcome).toBe('unknown')
  const simulated = simulation ? simulatedTranscript(simulation.run) : transcript([], false)
  expect(comparable(simulated)).toBe(comparable(real))
}
