import { pbkdf2Sync, randomBytes } from 'node:crypto'
import { rememberUpTo } from '../base/remember'
import type { Masker } from '../base/secrets'
import { isJsonObject, type InventoryEvent, type InventorySnapshot, type Json, type JsonObject } from './format'
import { mapLeaves, maskLeaf, withSecretNumbersAsText } from './redact'

/**
 * A password that people chose falls to a word list however slow the hash. So a digest is slow, salted, and only 16
 * bits long: one guess in 65,536 fits it by chance, and one edit in 65,536 goes unseen.
 */
const ROUNDS = 20_000
const DIGEST_BYTES = 2
const MAX_REMEMBERED = 10_000

type Key = Pick<InventoryEvent, 'salt' | 'rounds'>

/** Kept between predictions, which ask about the same few secrets after each edit. */
const remembered = new Map<string, string>()

export const digestOf = ({ salt, rounds }: Key, text: string): string =>
  rememberUpTo(MAX_REMEMBERED, remembered, `${salt} ${rounds} ${text}`, () =>
    pbkdf2Sync(text, salt, rounds, DIGEST_BYTES, 'sha256').toString('hex'),
  )

/** The inventory as a recording holds it. */
export function sealInventory({ groups, hosts, extraVars }: InventorySnapshot, masker: Masker): InventoryEvent {
  const key = { salt: randomBytes(16).toString('hex'), rounds: ROUNDS }
  const seal = (variables: JsonObject): JsonObject =>
    mapLeaves(withSecretNumbersAsText(masker, variables), (text, secret) => {
      const shown = maskLeaf(masker, text, secret)
      return shown === text ? text : { $secret: digestOf(key, text), shown }
    }) as JsonObject
  return {
    event: 'inventory',
    ...key,
    groups: Object.fromEntries(
      Object.entries(groups).map(([name, group]) => [name, { ...group, vars: seal(group.vars) }]),
    ),
    hosts: Object.fromEntries(Object.entries(hosts).map(([name, variables]) => [name, seal(variables)])),
    extraVars: seal(extraVars),
  }
}

/** Whether a recorded value, whose secrets are digests, is the one that the inventory has now. */
export function isSameValue(key: Key, recorded: Json | undefined, current: Json | undefined): boolean {
  if (recorded === current) return true
  if (isJsonObject(recorded) && typeof recorded.$secret === 'string') {
    return (
      (typeof current === 'string' || typeof current === 'number') &&
      recorded.$secret === digestOf(key, String(current))
    )
  }
  if (Array.isArray(recorded) && Array.isArray(current)) {
    return recorded.length === current.length && recorded.every((entry, at) => isSameValue(key, entry, current[at]))
  }
  if (!isJsonObject(recorded) || !isJsonObject(current)) return false
  const names = Object.keys(recorded)
  return (
    names.length === Object.keys(current).length &&
    names.every((name) => isSameValue(key, recorded[name], current[name]))
  )
}
