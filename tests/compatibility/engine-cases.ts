import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { PredictRequest } from '../../simulator/predict/request'

type Options = Pick<PredictRequest, 'extraVars' | 'limit' | 'tags' | 'skipTags'>

export interface EngineCase {
  readonly name: string
  readonly folder: string
  readonly request: PredictRequest
  /** The same for `ansible-playbook`. */
  readonly args: readonly string[]
}

const CASES = resolve(import.meta.dirname, '../cases/engine')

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
    request: { playbook, inventories: [hosts], controlHost: 'here', workingFolder: folder, ...options },
    // With one fork, hosts answer in the inventory's order, on which added hosts and includes depend.
    args: [playbook, '-i', hosts, '--forks', '1', ...args],
  }
}

export const ENGINE_CASES = readdirSync(CASES).map(readCase)
