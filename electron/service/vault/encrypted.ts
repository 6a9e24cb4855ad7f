import { decodeText } from '../../../simulator/base/text'
import { isVaulted, Vault } from '../../../simulator/yaml/vault'
import { diskFiles } from '../disk-files'

export interface Encrypted {
  readonly path: string
  readonly envelope: string
}

const INLINE = /\$ANSIBLE_VAULT;[^\n]*(?:\n[ \t]*[0-9a-f]+[ \t\r]*$)+/gm

/** The encrypted files among these, and the `!vault` values in the others. */
export function findEncrypted(paths: readonly string[], overlay: Readonly<Record<string, string>>): Encrypted[] {
  return paths.flatMap((path) => {
    const text = overlay[path] ?? decodeText(diskFiles.read(path) ?? new Uint8Array())
    const envelopes = isVaulted(text)
      ? [text]
      : (text.match(INLINE) ?? []).map((found) => found.replace(/^[ \t]+/gm, ''))
    return envelopes.map((envelope) => ({ path, envelope }))
  })
}

export function opens(passwords: readonly string[], { envelope }: Encrypted): boolean {
  try {
    return new Vault(passwords).open(envelope) !== undefined
  } catch {
    // Damaged, which the prediction reports with its line.
    return false
  }
}
