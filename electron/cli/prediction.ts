import { existsSync } from 'node:fs'
import type { ParseArgsConfig, parseArgs } from 'node:util'
import type { Verdict } from '../../simulator/explain/verdict'
import type { PredictRequest } from '../../simulator/predict/request'
import { findRoot } from '../../simulator/predict/root'
import { diskFiles, toSimulatorPath } from '../service/disk-files'
import { Simulator } from '../service/simulator'
import { configuredPasswords } from '../service/vault/password-files'
import { UsageError } from './command'
import { givenPasswords, VAULT_OPTIONS, VAULT_USAGE } from './vault-passwords'

/** The options of each command that predicts. Those that ansible-playbook has keep its spelling. */
export const PREDICTION_OPTIONS = {
  inventory: { type: 'string', short: 'i', multiple: true },
  'inventory-file': { type: 'string', multiple: true },
  'extra-vars': { type: 'string', short: 'e', multiple: true },
  limit: { type: 'string', short: 'l' },
  tags: { type: 'string', short: 't', multiple: true },
  'skip-tags': { type: 'string', multiple: true },
  ...VAULT_OPTIONS,
  recording: { type: 'string', multiple: true },
  facts: { type: 'string', multiple: true },
  images: { type: 'string' },
  packages: { type: 'string' },
  silence: { type: 'string', multiple: true },
  'control-host': { type: 'string' },
  'ansible-version': { type: 'string' },
} as const satisfies ParseArgsConfig['options']

export const PREDICTION_USAGE = `  -i, --inventory PATH        a file, a folder or a list of hosts; may be repeated
  -e, --extra-vars VARS       key=value, JSON, YAML or @FILE; may be repeated
  -l, --limit PATTERN         as for ansible-playbook, and so are:
  -t, --tags TAGS, --skip-tags TAGS,
  ${VAULT_USAGE}
  --recording FILE            a recording or a plain log; may be repeated
  --facts FILE                {"*": {...}, "HOST": {...}}: facts, resolves_to, unreachable
  --images FILE               every image that the site can pull, one a line
  --packages FILE             every package that the site offers, one a line
  --silence KEY=REASON        leave a finding out of the outcome; may be repeated
  --control-host here|elsewhere
                              where Ansible runs (default: here)
  --ansible-version X.Y.Z     default: the recording's, else what the tree asks for`

type Parsed = ReturnType<typeof parseArgs<{ options: typeof PREDICTION_OPTIONS; allowPositionals: true }>>

const splitTags = (given: string[] = []): string[] => given.flatMap((tags) => tags.split(',')).map((tag) => tag.trim())

export const inventoryPath = (source: string): string =>
  source.includes(',') && !existsSync(source) ? source : toSimulatorPath(source)

function silencing(given: string): [string, string] {
  const [, key, reason] = /^([^=]+)=(.*\S.*)$/s.exec(given) ?? []
  if (!key || !reason) throw new UsageError("--silence takes a finding's key and your reason, as KEY=REASON")
  return [key, reason]
}

export function requestWithoutPasswords({ values, positionals }: Parsed): PredictRequest {
  const [playbook, ...others] = positionals
  const inventories = [...(values.inventory ?? []), ...(values['inventory-file'] ?? [])]
  const { 'control-host': controlHost = 'here', 'ansible-version': ansibleVersion, images, packages } = values
  const pasted = positionals.find((word) => /^[\u2010-\u2015\u2212]/.test(word))
  if (pasted) throw new UsageError('an option begins with a long dash, as pasted from a document; type "-" for it')
  if (playbook === undefined || others.length > 0) throw new UsageError('name one playbook')
  if (inventories.length === 0) throw new UsageError('name the inventory with -i')
  if (controlHost !== 'here' && controlHost !== 'elsewhere')
    throw new UsageError('--control-host is "here" or "elsewhere"')
  if (ansibleVersion !== undefined && !/^2\.\d+(\.\d+)*$/.test(ansibleVersion)) {
    throw new UsageError('--ansible-version is a version of Ansible or ansible-core, such as 2.9.13')
  }
  return {
    playbook: toSimulatorPath(playbook),
    inventories: inventories.map(inventoryPath),
    extraVars: values['extra-vars'],
    limit: values.limit,
    tags: splitTags(values.tags),
    skipTags: splitTags(values['skip-tags']),
    recordings: values.recording?.map(toSimulatorPath),
    facts: values.facts?.map(toSimulatorPath),
    images: images === undefined ? undefined : toSimulatorPath(images),
    packages: packages === undefined ? undefined : toSimulatorPath(packages),
    silenced: Object.fromEntries((values.silence ?? []).map(silencing)),
    controlHost,
    ansibleVersion,
    environment: controlHost === 'here' ? ({ ...process.env } as Record<string, string>) : undefined,
    workingFolder: toSimulatorPath('.'),
  }
}

export async function requestFrom(parsed: Parsed): Promise<PredictRequest> {
  const request = requestWithoutPasswords(parsed)
  const configured = request.controlHost === 'here' ? configuredPasswords(findRoot(diskFiles, request.playbook)) : []
  return { ...request, vaultPasswords: [...(await givenPasswords(parsed.values)), ...configured] }
}

const QUIET_MILLISECONDS = 1500

/** Predicts, and keeps the simulator up for as long as `use` needs it. A long prediction shows how far it is. */
export async function withPrediction<T>(
  request: PredictRequest,
  use: (verdict: Verdict, simulator: Simulator) => T | Promise<T>,
): Promise<T> {
  const simulator = new Simulator()
  const { stderr } = process
  const showFrom = Date.now() + QUIET_MILLISECONDS
  const show = (text: string): void => {
    if (stderr.isTTY && Date.now() > showFrom)
      stderr.write(`\r\x1b[K${text.replace(/\p{Cc}/gu, ' ').slice(0, stderr.columns - 1)}`)
  }
  try {
    const verdict = await simulator
      .predict(request, { onProgress: ({ steps, play }) => show(`Simulating task ${steps}: ${play}`) })
      .finally(() => show(''))
    return await use(verdict, simulator)
  } finally {
    await simulator.close()
  }
}

export const EXIT_CODES: Readonly<Record<Verdict['outcome'], number>> = { pass: 0, fail: 1, 'at-risk': 1, unknown: 3 }
