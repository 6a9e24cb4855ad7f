import { assignedSecrets, canBeSecret, isAboutASecret, isSecretName, MASK, Masker } from '../base/secrets'
import { isJsonObject, type InventorySnapshot, type Json, type JsonObject } from './format'

const MAX_DEPTH = 100
export const SECRET_FILE = /(?:\.key|passw(?:or)?d|secret|token|id_[a-z0-9]+)(?:\.txt)?$/
const EXPRESSION = /\{\{(.{0,2000}?)\}\}/gs
const VARIABLE = /(?<![\w'"])[A-Za-z_]\w*/

type Leaf = (text: string, secret: boolean) => Json
type Rename = (key: string) => string

/** Whether an entry is secret: by its name, by what stands beside it, or by what it lies in. */
function holdsSecret(object: JsonObject, key: string, insideSecret: boolean): boolean {
  const byNeighbour =
    key === 'value'
      ? [object.name, object.key].some((label) => typeof label === 'string' && isSecretName(label))
      : key === 'data' || key === 'stringData'
        ? object.kind === 'Secret'
        : key === 'content' &&
          object.encoding === 'base64' &&
          typeof object.source === 'string' &&
          SECRET_FILE.test(object.source)
  return isSecretName(key) || ((insideSecret || byNeighbour) && !isAboutASecret(key))
}

/** `command` reports its line word by word, which parts a secret from its name. */
function asOneLine(command: Json, leaf: Leaf): Json {
  if (!Array.isArray(command) || command.some((word) => typeof word !== 'string')) return command
  const line = leaf(command.join(' '), false)
  return typeof line === 'string' && line !== command.join(' ') ? line.split(' ') : command
}

/** The value with each text, and each number that is secret, replaced by what `leaf` gives. */
export function mapLeaves(value: Json, leaf: Leaf, secret = false, rename: Rename = String, depth = 0): Json {
  if (typeof value === 'string' || (secret && typeof value === 'number')) return leaf(String(value), secret)
  if (typeof value !== 'object' || value === null) return value
  if (depth > MAX_DEPTH) return MASK
  if (Array.isArray(value)) return value.map((entry) => mapLeaves(entry, leaf, secret, rename, depth + 1))
  return Object.fromEntries(
    Object.entries(value).map(([key, entry]) => {
      const mapped = mapLeaves(entry, leaf, holdsSecret(value, key, secret), rename, depth + 1)
      return [rename(key), key === 'cmd' ? asOneLine(mapped, leaf) : mapped]
    }),
  )
}

/** The secrets in sets of variables. One that a secret is made from, as in `password: "{{ other }}"`, is one too. */
export function secretsIn(scopes: readonly Json[]): string[] {
  const secrets = new Set<string>()
  const sources = new Set<string>()
  const note = (text: string, secret: boolean): null => {
    const expressions = secret ? [...text.matchAll(EXPRESSION)] : []
    if (secret && expressions.length === 0) secrets.add(text)
    for (const [, source = ''] of expressions) sources.add(VARIABLE.exec(source)?.[0] ?? '')
    return null
  }
  for (const scope of scopes) mapLeaves(scope, note)
  for (const name of sources) {
    for (const scope of scopes)
      if (isJsonObject(scope) && Object.hasOwn(scope, name)) mapLeaves(scope[name] ?? null, note, true)
  }
  return [...secrets].filter(canBeSecret)
}

export const scopesOf = ({ groups, hosts, extraVars }: InventorySnapshot): JsonObject[] => [
  ...Object.values(groups).map((group) => group.vars),
  ...Object.values(hosts),
  extraVars,
]

/** A mistyped list or dict stays text, with its secrets inside. */
export function secretsInSettings(scopes: readonly Json[]): string[] {
  const inside: string[] = []
  mapLeaves([...scopes], (text) => inside.push(...Array.from(assignedSecrets(text), ({ value }) => value)))
  return [...secretsIn(scopes), ...inside]
}

/** A Masker that knows an inventory's secrets. `revealed` are the values that came out of a vault. */
export const maskerFor = (inventory: InventorySnapshot, revealed: Iterable<string> = []): Masker =>
  new Masker([...secretsInSettings(scopesOf(inventory)), ...revealed])

export const maskLeaf = (masker: Masker, text: string, secret: boolean): string =>
  secret && canBeSecret(text) ? MASK : masker.text(text)

/** A plain word is a field's name, even where it is also someone's password. */
const maskKey = (masker: Masker, key: string): string => (/^[a-z_]*$/.test(key) ? key : masker.text(key))

/** A password of digits is a number, which `mapLeaves` passes over where its name is a plain one. */
export const withSecretNumbersAsText = ({ numbers }: Masker, value: Json): Json =>
  numbers.size === 0 || value === undefined
    ? value
    : JSON.parse(JSON.stringify(value), (_, entry) => (numbers.has(entry) ? String(entry) : entry))

/** Plain data without its secrets, at any depth. */
export const maskJson = <T extends Json>(masker: Masker, value: T): T =>
  mapLeaves(
    withSecretNumbersAsText(masker, value),
    (text, secret) => maskLeaf(masker, text, secret),
    false,
    (key) => maskKey(masker, key),
  ) as T
