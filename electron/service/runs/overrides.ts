import { InputError } from '../../../simulator/base/errors'
import { isSecretName, MASK, Masker } from '../../../simulator/base/secrets'
import { maskJson, secretsIn } from '../../../simulator/recording'
import { toJs } from '../../../simulator/values'
import { loadYaml } from '../../../simulator/yaml'
import type { Overrides } from './attempt'

type Json = Overrides[string]

/** A row of the window's form. */
export interface TypedOverride {
  name: string
  value: string
}

/** All else is text: `3.10` must not become 3.1, nor `0644` a number, and `{{` begins a template. */
const NOT_TEXT = /^([["']|\{(?![{%])|(true|false|0|-?[1-9]\d{0,14})$)/i

function readValue({ name, value }: TypedOverride): Json {
  const text = value.trim()
  if (!NOT_TEXT.test(text)) return text
  try {
    return toJs(loadYaml(text, name)) as Json
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(
      `The value of ${name} begins like a list, a mapping or quoted text, and does not end like one.`,
    )
  }
}

export function readOverrides(rows: readonly TypedOverride[]): Overrides {
  const overrides = new Map<string, Json>()
  for (const row of rows.filter(({ name, value }) => `${name}${value}`.trim())) {
    const name = row.name.trim()
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw new InputError(name ? `"${name}" cannot be the name of a variable.` : 'An override needs a name.')
    if (overrides.has(name)) throw new InputError(`${name} is overridden twice.`)
    overrides.set(name, readValue({ name, value: row.value }))
  }
  return Object.fromEntries(overrides)
}

const EVERYDAY_WORD = /^[a-z]{1,9}$/

/**
 * As history keeps them. A masked one is lost to later predictions, so an inventory's password like `redhat` masks
 * only a value that is just that, and not `redhat/openshift-ovs-subnet`.
 */
export function maskOverrides(overrides: Overrides, inventorySecrets: readonly string[] = []): Overrides {
  const written = JSON.stringify(overrides)
  const telling = inventorySecrets.filter((secret) => !EVERYDAY_WORD.test(secret) || written.includes(`"${secret}"`))
  // Ansible cuts `password=two words` at the space, and keeps the rest under this name.
  const rest = Object.keys(overrides).some(isSecretName) ? [String(overrides._raw_params ?? '')] : []
  return maskJson(new Masker([...secretsIn([overrides]), ...rest, ...telling]), overrides)
}

/** As a prediction takes them. */
export const asExtraVars = (overrides: Overrides): string[] =>
  Object.keys(overrides).length > 0 ? [JSON.stringify(overrides)] : []

/** Those that history holds in full. */
export const unmasked = (overrides: Overrides): Overrides =>
  Object.fromEntries(Object.entries(overrides).filter(([, value]) => !JSON.stringify(value).includes(MASK)))
