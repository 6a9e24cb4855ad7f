import type { Json } from '../../../../simulator/recording'
import { mapLeaves } from '../../../../simulator/recording/redact'
import { decodeText } from '../../../../simulator/base/text'
import { isDict, toJs } from '../../../../simulator/values'
import { loadYaml } from '../../../../simulator/yaml'
import { isVaulted, type Vault } from '../../../../simulator/yaml/vault'

const ENVELOPE = /\$ANSIBLE_VAULT;[\w.;-]+(?:\r?\n[ \t]*[0-9a-f]+(?=\s|$))+/g
const INLINE = new RegExp(String.raw`!vault(?:-encrypted)? +\|[-+]?[ \t]*\r?\n[ \t]*(${ENVELOPE.source})`, 'g')

function open(vault: Vault, envelope: string): string | undefined {
  try {
    const plain = vault.open(envelope.replace(/^[ \t]+/gm, ''))
    return plain && decodeText(plain)
  } catch {
    return undefined
  }
}

/** The hex of zeros, with the two line ends that part salt, signature and text: well formed, and closed for good. */
function emptied(envelope: string): string {
  const [header = '', ...lines] = envelope.split('\n')
  const blank = (line: string): string => line.replace(/[0-9a-f]{2}/g, (pair) => (pair === '0a' ? pair : '30'))
  return [header, ...lines.map(blank)].join('\n')
}

function variablesIn(name: string, plain: string): Json | undefined {
  try {
    const data = loadYaml(plain, name)
    return isDict(data) ? (toJs(data) as Json) : undefined
  } catch {
    return undefined
  }
}

/**
 * A vault can be attacked at leisure, so none is sent. One that the passwords open becomes its variables, with `hide`
 * applied to each text. Any other stays locked.
 */
export function withoutVaults(name: string, text: string, vault: Vault, hide: (secret: string) => string): string {
  if (!text.includes('$ANSIBLE_VAULT')) return text
  const variables = isVaulted(text) ? variablesIn(name, open(vault, text) ?? '') : undefined
  if (variables) {
    const hidden = mapLeaves(variables, (leaf) => (leaf.includes('{{') ? leaf : hide(leaf)))
    return `${JSON.stringify(hidden, null, 2)}\n`
  }
  return text
    .replace(INLINE, (whole, envelope: string) => {
      const plain = open(vault, envelope)
      // The lines stay, so that those below keep their numbers.
      return plain === undefined ? whole : JSON.stringify(hide(plain)) + whole.replace(/[^\r\n]/g, '')
    })
    .replace(ENVELOPE, emptied)
}
