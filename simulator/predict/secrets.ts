import { isSecretName, type Masker } from '../base/secrets'
import type { Read, Run, TaskResult } from '../engine'
import { walkReads } from '../engine/reads'
import type { Setting } from '../inventory'
import { plain, secretsIn, secretsInSettings } from '../recording'
import { isDict, type Value } from '../values'
import { UNKNOWN_TEXT } from '../values/json'
import type { Inputs } from './inputs'
import { settingsOf } from './settings'

/** Only these may hold what the user wrote. The others hold facts and results, and can be as large as the cluster. */
const HOLDS_SETTINGS = /-var$|^(role-default|parameter|set-fact|loop)$/

/** Tasks and hosts share most of their reads. */
const searched = new WeakMap<Masker, Set<Read>>()

function add(masker: Masker, secret: string): void {
  if (secret !== UNKNOWN_TEXT) masker.add(secret)
}

function learn(masker: Masker, name: string, value: Value | undefined): void {
  if (value === undefined || (typeof value !== 'object' && !isSecretName(name))) return
  for (const secret of secretsIn([{ [name]: plain(value) }])) add(masker, secret)
}

/** Braces without spaces in the middle of a password are part of it, and Ansible's error quotes what they hold. */
function takenForTemplate(typed: string): string[] {
  const inner = [...typed.matchAll(/\{[{%]([^\s{}%]+)/g)].flatMap(([, text = '']) => text.match(/\w+/g) ?? [])
  const isMeantAsTemplate = /^["']?\{\{.*\}\}["']?$/s.test(typed) || inner.length === 0
  return isMeantAsTemplate ? [] : [typed, ...inner]
}

/** Of a secret that Ansible misreads, both what was meant and what was swallowed with it. */
function asTyped({ name, value, typed: written }: Setting): string[] {
  const typed = written ?? value
  if (!isSecretName(name) || typeof typed !== 'string') return []
  if (/\{[{%]/.test(typed)) return takenForTemplate(typed)
  return [typed, ...typed.split(/\s[#;]/)].map((part) => part.replace(/^\s*["'‘“]|["'’”]\s*$/g, ''))
}

function learnFromReads(masker: Masker, reads: readonly Read[]): void {
  const seen = searched.get(masker) ?? new Set()
  searched.set(masker, seen)
  walkReads(reads, (read) => {
    if (seen.has(read)) return false
    seen.add(read)
    const { name, definition, value } = read
    const isTemplated = definition?.setting !== undefined && value !== definition.value
    if (definition && (isTemplated || HOLDS_SETTINGS.test(definition.kind)))
      learn(masker, name, value ?? definition.value)
    return true
  })
}

/** Teaches the masker what the inventory does not tell: secrets from the playbooks, from lookups and in loop items. */
export function learnSecrets(masker: Masker, result: TaskResult): void {
  for (const { args, reads } of result.items ?? [result]) {
    learn(masker, 'args', args)
    learnFromReads(masker, reads)
    for (const given of result.step.noLog ? (args?.values() ?? []) : [])
      if (typeof given === 'string' && result.message?.includes(given)) masker.add(given)
  }
}

/** Each task that fails is searched, once for each message. A search of them all would take longer than the run. */
function learnFromRun(masker: Masker, { steps }: Run): void {
  for (const { results, noLog } of steps) {
    const seen = new Set<string>()
    for (const result of results) {
      const facts = noLog ? result.result.get('ansible_facts') : undefined
      if (isDict(facts)) learn(masker, 'secret', facts)
      if (result.message === undefined || seen.has(result.message)) continue
      seen.add(result.message)
      learnSecrets(masker, result)
    }
  }
}

/** Teaches it each secret that the user sets, though another setting outranks it, and those that a failure could show. */
export function learnFromInputs(masker: Masker, inputs: Inputs, runs: readonly Run[]): Masker {
  const settings = settingsOf(inputs)
  const given = [
    ...secretsInSettings(settings.map(({ name, value }) => ({ [name]: plain(value) }))),
    ...settings.flatMap(asTyped),
  ]
  for (const secret of given) add(masker, secret)
  for (const run of new Set(runs)) learnFromRun(masker, run)
  for (const revealed of inputs.loader.vault.revealed) masker.add(revealed)
  return masker
}
