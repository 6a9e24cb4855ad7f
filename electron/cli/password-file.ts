import { readFileSync } from 'node:fs'
import { InputError } from '../../simulator/base/errors'

/** The password as Ansible reads it, or undefined where the file is a script that would print one. */
export function readPasswordFile(file: string): string | undefined {
  const text = readFileSync(file, 'utf8')
  if (text.startsWith('#!')) return undefined
  const refusal = (message: string): InputError => new InputError(message, { file, line: 1, column: 1 })
  if (/^\uFEFF|\0/.test(text)) {
    throw refusal(
      'This has a byte-order mark or is UTF-16, and Ansible takes every byte for the password. Save it as plain UTF-8.',
    )
  }
  if (text.trim() === '') throw refusal('This password file is empty.')
  return text.trim()
}
