import type { ParseArgsConfig, parseArgs } from 'node:util'
import { expandPath, readPasswordFile, splitVaultId } from '../service/vault/password-files'
import { UsageError } from './command'

export const VAULT_OPTIONS = {
  'vault-id': { type: 'string', multiple: true },
  'vault-password-file': { type: 'string', multiple: true },
  'ask-vault-pass': { type: 'boolean' },
} as const satisfies ParseArgsConfig['options']

export const VAULT_USAGE = '--ask-vault-pass, --vault-password-file FILE, --vault-id [LABEL@]FILE|prompt'

type Values = ReturnType<typeof parseArgs<{ options: typeof VAULT_OPTIONS }>>['values']

/** The password files that the options name. */
export const passwordFiles = (values: Values): string[] =>
  [
    ...(values['vault-id'] ?? []).map(splitVaultId).flatMap(({ source, asks }) => (asks ? [] : [source])),
    ...(values['vault-password-file'] ?? []),
  ].map((file) => expandPath(file))

/** Asks for each password that the options leave to a prompt. An empty answer gives none. */
export async function askForPasswords(values: Values, purpose = ''): Promise<string[]> {
  const prompts = [...(values['vault-id'] ?? []), ...(values['ask-vault-pass'] ? ['prompt'] : [])]
    .map(splitVaultId)
    .filter(({ asks }) => asks)
    .map(({ label }) => `Vault password${label ? ` (${label})` : ''}${purpose}: `)
  const answers = prompts.length > 0 ? await (await import('./ask-unseen')).askUnseen(prompts) : []
  // Ansible strips what is typed.
  return answers.map((answer) => answer.trim()).filter(Boolean)
}

function readPassword(file: string): string {
  const password = readPasswordFile(file)
  if (password !== undefined) return password
  throw new UsageError(`${file} is a script, and a prediction runs nothing. Use --ask-vault-pass.`)
}

export const givenPasswords = async (values: Values): Promise<string[]> => [
  ...passwordFiles(values).map(readPassword),
  ...(await askForPasswords(values)),
]
