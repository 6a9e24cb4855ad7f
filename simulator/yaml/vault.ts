import { createDecipheriv, createHmac, pbkdf2Sync } from 'node:crypto'
import { AnsibleError } from '../base/errors'
import { encodeExactly } from '../base/exact-text'
import { PyObject, Unknown } from '../values/value'

export const isVaulted = (text: string): boolean => text.startsWith('$ANSIBLE_VAULT')

const BLOCK_BYTES = 16

interface Envelope {
  readonly salt: Buffer
  readonly signature: Buffer
  readonly ciphertext: Buffer
}

/** Opens Ansible Vault's formats 1.1 and 1.2 with the passwords given for one prediction. */
export class Vault {
  /** Every text that has been decrypted, so that it can be masked in what is shown or stored. */
  readonly revealed = new Set<string>()

  private readonly fitting = new Set<string>()

  constructor(private readonly passwords: readonly string[] = []) {}

  /** Whether one of the passwords has opened nothing so far. */
  get isGivenInVain(): boolean {
    return this.passwords.some((password) => !this.fitting.has(password))
  }

  /** A likely reason why a password does not fit, to follow a sentence. */
  get hint(): string {
    const isMarked = this.passwords.some((password) => /^\uFEFF|\0/.test(password))
    return isMarked ? ' (the password file has a byte-order mark or is UTF-16, and Ansible takes every byte of it)' : ''
  }

  /** Undefined where no password fits. Throws AnsibleError where the text is damaged, which no password would mend. */
  open(text: string): Buffer | undefined {
    const { salt, signature, ciphertext } = readEnvelope(text)
    for (const password of this.passwords) {
      const keys = pbkdf2Sync(encodeExactly(password), salt, 10_000, 80, 'sha256')
      if (!createHmac('sha256', keys.subarray(32, 64)).update(ciphertext).digest().equals(signature)) continue
      this.fitting.add(password)
      const padded = createDecipheriv('aes-256-ctr', keys.subarray(0, 32), keys.subarray(64)).update(ciphertext)
      return padded.subarray(0, padded.length - (padded.at(-1) ?? 0))
    }
    return undefined
  }
}

/** Throws AnsibleError. */
export function readEnvelope(text: string): Envelope {
  const [header = '', ...body] = text.trim().split(/\r\n?|\n/)
  const hex = body.join('')
  const [salt, signature, ciphertext] = Buffer.from(hex, 'hex')
    .toString('latin1')
    .split('\n')
    .map((part) => Buffer.from(part, 'hex'))
  if (!/^\$ANSIBLE_VAULT;\s*1\.[12]\s*;\s*AES256\s*(;|$)/.test(header)) {
    throw new AnsibleError('input is not vault encrypted data', 'AnsibleVaultFormatError')
  }
  if (
    !salt ||
    !signature ||
    !ciphertext?.length ||
    ciphertext.length % BLOCK_BYTES !== 0 ||
    hex.length % 2 === 1 ||
    /[^0-9a-f]/i.test(hex)
  ) {
    throw new AnsibleError('Vault format unhexlify error: the encrypted text is damaged', 'AnsibleVaultFormatError')
  }
  return { salt, signature, ciphertext }
}

/** Text under YAML's `!vault`. Like Ansible, it is decrypted only when it is used. */
export class VaultText extends PyObject {
  readonly typeName = 'AnsibleVaultEncryptedUnicode'
  readonly #vault: Vault
  #plain?: string | Unknown

  constructor(
    readonly ciphertext: string,
    vault: Vault,
  ) {
    super()
    this.#vault = vault
  }

  /** Throws AnsibleError where the encrypted text is damaged. */
  reveal(): string | Unknown {
    this.#plain ??=
      this.#vault.open(this.ciphertext)?.toString() ??
      new Unknown(`a vault value that no given password opens${this.#vault.hint}`)
    if (typeof this.#plain === 'string') this.#vault.revealed.add(this.#plain)
    return this.#plain
  }
}
