import { AnsibleError, InputError } from '../base/errors'
import { explainDamage } from './damage'
import { applyEdits, type Source } from './source'
import { readEnvelope } from './vault'

const BEFORE_HEADER = /^(?:[\ufeff\s]|---|#.*[\r\n])+(?=\$ANSIBLE_VAULT;)/g

/** Ansible looks for the header at the very start, and otherwise reads the encrypted text as it is. */
export const hasMisplacedVault = (text: string): boolean =>
  text.slice(0, 2000).includes('$ANSIBLE_VAULT;') && text.slice(0, 2000).search(BEFORE_HEADER) === 0

function isReadable(text: string): boolean {
  try {
    readEnvelope(text)
    return true
  } catch (error) {
    if (error instanceof AnsibleError) return false
    throw error
  }
}

/** For an encrypted file that no password could open. */
export function explainDamagedVault(source: Source): InputError {
  const header = { start: source.text.indexOf('$ANSIBLE_VAULT'), end: source.text.length }
  const spaces = source.replace(header, /[ \t]+/g, '')
  const edits = header.start > 0 ? [source.edit(0, header.start, ''), ...spaces] : spaces
  if (edits[0] && isReadable(applyEdits(source.text, edits))) {
    const message =
      header.start > 0
        ? 'A byte-order mark or other text stands before "$ANSIBLE_VAULT", so Ansible does not see that this file is encrypted.'
        : 'This line of a vault file has a space or a tab, which Ansible refuses.'
    return new InputError(message, source.span(edits[0].offset), { title: 'Keep only the encrypted text', edits })
  }
  return (
    explainDamage(source) ??
    new InputError('This vault file is damaged or cut off: no password can open it.', source.span(0))
  )
}
