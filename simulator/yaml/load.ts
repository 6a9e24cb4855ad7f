import { InputError } from '../base/errors'
import type { Value } from '../values/value'
import { Constructor } from './construct'
import { explainFault } from './diagnose'
import { SyntaxFault } from './events'
import { Source } from './source'
import { Vault } from './vault'

/** One document, as PyYAML reads it. An empty text gives null. Throws InputError. */
export const loadYaml = (text: string, file: string): Value => read(new Source(file, text), { single: true })[0] ?? null

export const loadAllYaml = (text: string, file: string): Value[] => read(new Source(file, text), { single: false })

/** As Ansible reads a file or `-e`: as JSON where it is JSON, and otherwise as YAML. */
export const loadData = (text: string, file: string, vault?: Vault): Value =>
  read(new Source(file, text), { single: true, json: isJson(text), vault })[0] ?? null

interface Reading {
  readonly single: boolean
  readonly json?: boolean
  readonly vault?: Vault
}

const documents = (source: Source, { single, json, vault = new Vault() }: Reading): Value[] => [
  ...new Constructor(source, vault, json).documents(single),
]

function read(source: Source, reading: Reading): Value[] {
  try {
    return documents(source, reading)
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error
    throw explainFault(source, error, (text) => faultyLine(new Source(source.file, text), reading))
  }
}

/** The line at which reading stops, or Infinity where it gets to the end. */
function faultyLine(source: Source, reading: Reading): number {
  try {
    documents(source, reading)
    return Infinity
  } catch (error) {
    if (error instanceof SyntaxFault) return source.lineNumber(error.at)
    if (error instanceof InputError) return error.span?.line ?? 0
    throw error
  }
}

export function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}
