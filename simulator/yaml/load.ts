import type { Value } from '../values/value'
import { Constructor } from './construct'
import { Source } from './source'
import { Vault } from './vault'

/** One document, as PyYAML reads it. An empty text gives null. Throws InputError. */
export const loadYaml = (text: string, file: string): Value => single(new Source(file, text), new Vault(), false)

export const loadAllYaml = (text: string, file: string): Value[] => [
  ...new Constructor(new Source(file, text), new Vault()).documents(false),
]

/** As Ansible reads a file or `-e`: as JSON where it is JSON, and otherwise as YAML. */
export const loadData = (text: string, file: string, vault = new Vault()): Value =>
  single(new Source(file, text), vault, isJson(text))

const single = (source: Source, vault: Vault, json: boolean): Value =>
  [...new Constructor(source, vault, json).documents(true)][0] ?? null

export function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
