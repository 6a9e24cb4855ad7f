import type { ParseArgsConfig, parseArgs } from 'node:util'
import { InputError } from '../../../simulator/base/errors'
import { parseExtraVars } from '../../../simulator/inventory'
import { toJs } from '../../../simulator/values'
import { Loader } from '../../../simulator/yaml'
import { diskFiles, toSimulatorPath } from '../../service/disk-files'
import {
  conduct,
  Declined,
  propose,
  type Attempt,
  type Choice,
  type Concern,
  type Overrides,
  type Proposal,
} from '../../service/runs'
import { forecastFor } from '../../service/runs/forecast'
import { liveProgress } from '../../service/runs/overview'
import { intentOf } from '../../service/runs/proposal'
import { describeStall } from '../../service/runs/report'
import { optionsSchema, type RunOptions } from '../../service/runs/settings'
import type { Terminal } from '../../service/terminals'
import { expandPath, splitVaultId } from '../../service/vault/password-files'
import type { Workspace } from '../../service/workspaces'
import { UsageError } from '../command'
import { Console } from './console'
import { WORKSPACE_OPTIONS, type Opened } from './workspace'

export const START_OPTIONS = {
  ...WORKSPACE_OPTIONS,
  'extra-vars': { type: 'string', short: 'e', multiple: true },
  verbose: { type: 'boolean', short: 'v', multiple: true },
  user: { type: 'string', short: 'u' },
  'private-key': { type: 'string' },
  'ask-pass': { type: 'boolean', short: 'k' },
  'ask-become-pass': { type: 'boolean', short: 'K' },
  'dry-run': { type: 'boolean', short: 'n' },
  yes: { type: 'boolean', short: 'y' },
  force: { type: 'boolean' },
  trust: { type: 'boolean' },
} as const satisfies ParseArgsConfig['options']

export const START_USAGE = `  -e, --extra-vars VARS       overrides for this run: key=value, JSON, YAML or @FILE; may be repeated
  -v, -u USER, -k, -K, --private-key FILE
                              as for ansible-playbook
  -n, --dry-run               show the commands and their predictions, and run nothing
  -y, --yes                   do not ask about a predicted failure, an uninstall or an unsupported Ansible
  --force                     run a phase whose predecessors have not completed, or were changed by an edit
  --trust                     trust playbooks that came in a bundle`

export const EXIT_USAGE = 'Exit: 0 complete, 1 failed, 2 not started, 4 left running, 130 interrupted.'

type Values = ReturnType<typeof parseArgs<{ options: typeof START_OPTIONS; allowPositionals: true }>>['values']

const STALL_CHECK_MILLISECONDS = 5000
const EXITS = { complete: 0, failed: 1, interrupted: 130 }
const CONSENT = {
  untrusted: 'trust',
  blocked: 'force',
  edit: 'force',
  uninstall: 'yes',
  ansible: 'yes',
  forecast: 'yes',
} as const

export const exitFor = ({ result }: Attempt): number => (result ? EXITS[result.outcome] : 4)

export function overridesFrom(values: Values): Overrides {
  const loader = new Loader(diskFiles, {})
  const settings = parseExtraVars(values['extra-vars'] ?? [], loader, toSimulatorPath('.'))
  const files = (values['extra-vars'] ?? []).map((text) =>
    text.startsWith('@') ? loader.text(toSimulatorPath(text.slice(1))) : text,
  )
  if (files.some((text) => text.includes('$ANSIBLE_VAULT;'))) {
    throw new InputError("An override cannot be encrypted. Put encrypted values in the inventory's group_vars.")
  }
  return Object.fromEntries(settings.map(({ name, value }) => [name, toJs(value)])) as Overrides
}

export function optionsFrom(values: Values, { controlHost }: Workspace): RunOptions {
  const path = (given?: string): string | undefined =>
    given && controlHost === 'here' ? toSimulatorPath(given) : given
  const vaultId = (id: string): string => {
    const { label, source, asks } = splitVaultId(id)
    return asks || controlHost !== 'here' ? id : `${label ?? 'default'}@${toSimulatorPath(expandPath(source))}`
  }
  const [passwordFile, ...furtherFiles] = values['vault-password-file'] ?? []
  const options = optionsSchema.safeParse({
    verbosity: Math.min(4, values.verbose?.length ?? 0),
    askPass: values['ask-pass'],
    askBecomePass: values['ask-become-pass'],
    askVaultPass: values['ask-vault-pass'],
    vaultPasswordFile: path(passwordFile),
    vaultIds: [...(values['vault-id'] ?? []), ...furtherFiles.map((file) => `default@${file}`)].map(vaultId),
    privateKey: path(values['private-key']),
    user: values.user,
  })
  if (!options.success) throw new UsageError('a user or a path must be on one line')
  return options.data
}

async function showOnly(proposal: Proposal, terminal: Terminal): Promise<number> {
  for (const { text } of proposal.concerns) terminal.say(text)
  for (const [index, { step, command }] of proposal.runs.entries()) {
    const { outcome = 'unknown', message = '' } =
      (await forecastFor(proposal.workspace, intentOf(proposal, index))) ?? {}
    terminal.say(
      `\n${step.title}, predicted: ${outcome}${message && `. ${message}`}\n${command.shown.replace(/^/gm, '$ ')}`,
    )
  }
  return 0
}

/** Says once for each task that it is taking too long. Gives the way to stop. */
export function warnOfStalls(workspace: Workspace, current: () => Attempt | undefined, terminal: Terminal): () => void {
  let warned: string | undefined
  const check = async (attempt = current()): Promise<void> => {
    const { task, stall } =
      attempt && !attempt.result ? await liveProgress(workspace, attempt) : { task: undefined, stall: undefined }
    if (task && stall && task !== warned) terminal.say(describeStall((warned = task), stall))
  }
  const timer = setInterval(() => check().catch(() => undefined), STALL_CHECK_MILLISECONDS)
  return () => clearInterval(timer)
}

/** Gives the exit code. */
export async function start(
  { workspace, plan, vaultPasswords }: Opened,
  choice: Choice,
  overrides: Overrides,
  values: Values,
): Promise<number> {
  const proposal = await propose(workspace, plan, {
    choice,
    overrides,
    options: optionsFrom(values, workspace),
    vaultPasswords,
  })
  const screen = new Console()
  const { terminal } = screen
  let current: Attempt | undefined
  const stopWarning = warnOfStalls(workspace, () => current, terminal)
  const consent = async ({ kind, text }: Concern): Promise<boolean> => {
    if (values[CONSENT[kind]] || process.stdin.isTTY) terminal.say(text)
    return values[CONSENT[kind]] ?? screen.confirm(kind === 'untrusted' ? 'Trust them?' : 'Run it anyway?')
  }
  try {
    if (values['dry-run']) return await showOnly(proposal, terminal)
    return exitFor(await conduct(proposal, { terminal, consent, onAttempt: (attempt) => (current = attempt) }))
  } catch (error) {
    if (!(error instanceof Declined)) throw error
    throw new InputError(`${error.message}\nGive --${CONSENT[error.concern.kind]} to run it anyway.`)
  } finally {
    stopWarning()
    screen.close()
  }
}
