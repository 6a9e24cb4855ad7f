import { existsSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { InputError } from '../../../simulator/base/errors'
import { decodeExactly } from '../../../simulator/base/exact-text'
import { isProgram } from '../../../simulator/base/text'
import { readConfig } from '../../../simulator/playbook/config'
import { diskFiles } from '../disk-files'

/** `SOURCE` or `LABEL@SOURCE`, as `--vault-id` takes it. Ansible tries every password, whatever its label. */
export function splitVaultId(id: string): { label?: string; source: string; asks: boolean } {
  const at = id.indexOf('@')
  const source = id.slice(at + 1)
  return { label: at < 0 ? undefined : id.slice(0, at), source, asks: source === 'prompt' }
}

/** With `~` and `$NAME` expanded, since no shell has seen it. */
export const expandPath = (path: string, from = '.'): string =>
  resolve(
    from,
    path.replace(/\$\{?(\w+)\}?/g, (found, name: string) => process.env[name] ?? found).replace(/^~(?=\/|$)/, homedir),
  )

/** The password, byte for byte as Ansible reads it, or undefined where the file is a script that would print one. */
export function readPasswordFile(file: string): string | undefined {
  if (statSync(file).isDirectory()) throw new InputError(`${file} is a folder, and not a password file.`)
  const password = decodeExactly(readFileSync(file)).replace(/^[ \t-\r]+|[ \t-\r]+$/g, '')
  const refusal = (message: string): InputError => new InputError(message, { file, line: 1, column: 1 })
  if (statSync(file).mode & 0o111) {
    if (isProgram(password)) return undefined
    throw refusal('This password file is executable, so Ansible would try to run it. Use "chmod -x" on it.')
  }
  if (password === '') throw refusal('This password file is empty.')
  return password
}

/** What the environment or the tree's ansible.cfg gives Ansible unasked. A prompt or a script gives nothing. */
export function configuredPasswords(root: string): string[] {
  const config = readConfig(diskFiles, root)
  const filesOf = (name: string, split: (value: string) => string[]): string[] => {
    const variable = `ANSIBLE_${name.toUpperCase()}`
    const [value, origin, folder] = process.env[variable]
      ? [process.env[variable], variable, '.']
      : [config.setting(name), `${name} in ${root}/ansible.cfg`, root]
    const files = (value ? split(value) : []).map((path) => expandPath(path, folder))
    const missing = files.find((file) => !existsSync(file))
    if (missing) throw new InputError(`${origin} names ${missing}, which does not exist, so Ansible will not start.`)
    return files
  }
  const sourcesOf = (ids: string): string[] =>
    ids.split(',').flatMap((id) => {
      const { source, asks } = splitVaultId(id.trim())
      return asks ? [] : [source]
    })
  return [...filesOf('vault_identity_list', sourcesOf), ...filesOf('vault_password_file', (path) => [path])].flatMap(
    (file) => readPasswordFile(file) ?? [],
  )
}
