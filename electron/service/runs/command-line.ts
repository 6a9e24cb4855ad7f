import { shellQuote } from '../../../simulator/values/shell'
import { FILES, type Step } from './attempt'
import { pathWord, type AttemptName, type ControlHost } from './control-host'
import type { RunOptions, RunSettings } from './settings'
import type { InventorySnapshot } from './snapshot'

/** Lines that bring a shell to where Ansible must start: the tree's root, where it finds ansible.cfg. */
export const enterTree = (tree: string, { host }: RunSettings): string[] => [`cd ${tree}`, ...ansiblePath(host)]

export const ansiblePath = ({ ansibleFolder }: RunSettings['host']): string[] =>
  ansibleFolder ? [`export PATH=${pathWord(ansibleFolder)}:"$PATH"`] : []

export const inventoryWords = (host: ControlHost, snapshot: InventorySnapshot): string[] =>
  host.inventories(snapshot).flatMap((inventory) => ['-i', inventory])

/** `ansible` takes these too. */
export function optionWords(options: RunOptions): string[] {
  return [
    ...(options.user ? [shellQuote(`--user=${options.user}`)] : []),
    ...(options.privateKey ? ['--private-key', pathWord(options.privateKey)] : []),
    ...(options.vaultPasswordFile ? ['--vault-password-file', pathWord(options.vaultPasswordFile)] : []),
    ...options.vaultIds.flatMap((id) => ['--vault-id', shellQuote(id)]),
    ...(options.askPass ? ['--ask-pass'] : []),
    ...(options.askBecomePass ? ['--ask-become-pass'] : []),
    ...(options.askVaultPass ? ['--ask-vault-pass'] : []),
    ...(options.verbosity > 0 ? [`-${'v'.repeat(options.verbosity)}`] : []),
  ]
}

const playbookWord = ({ playbook }: Step): string => shellQuote(playbook.replace(/^-/, './-'))

export interface Command {
  /** For people. */
  readonly shown: string
  /** For attempt.sh, which runs the words that it sets. */
  readonly script: string
}

export function commandFor(run: {
  readonly host: ControlHost
  readonly settings: RunSettings
  readonly snapshot: InventorySnapshot
  readonly step: Step
  readonly name: AttemptName
  readonly hasOverrides: boolean
}): Command {
  const { host, settings } = run
  const words = [
    'ansible-playbook',
    ...inventoryWords(host, run.snapshot),
    playbookWord(run.step),
    ...(run.hasOverrides ? ['-e', `@${host.attemptFolder(run.name)}/${FILES.overrides}`] : []),
    ...optionWords(settings.options),
  ].join(' ')
  const before = enterTree(host.tree, settings)
  return { shown: [...before, words].join('\n'), script: `${[...before, `set -- ${words}`].join(' &&\n')}\n` }
}
