import { AnsibleError, InputError, LimitError } from '../base/errors'
import type { Files } from '../base/files'
import { decodeText } from '../base/text'
import { isDict, type Value } from '../values/value'
import { loadData } from './load'
import { isVaulted, Vault } from './vault'

const MAX_FILE_BYTES = 32 * 2 ** 20

export interface ParsedFile {
  readonly bytes: Uint8Array
  readonly value: Value
}

/** Parsed files by path. It may outlive a prediction: an entry is used only while the file's bytes are the same. */
export type ParsedFiles = Map<string, ParsedFile>

export interface LoaderOptions {
  readonly vaultPasswords?: readonly string[]
  readonly parsed?: ParsedFiles
}

/** Ansible's DataLoader, for one prediction. Its errors are InputError. */
export class Loader {
  readonly vault: Vault
  private readonly parsed: ParsedFiles
  private readonly loaded = new Map<string, Value>()
  private readonly lockedPaths = new Set<string>()

  constructor(
    readonly files: Files,
    options: LoaderOptions = {},
  ) {
    this.vault = new Vault(options.vaultPasswords)
    this.parsed = options.parsed ?? new Map()
  }

  /** The encrypted files, so far, that no password opened. They were read as empty, and might set any variable. */
  get locked(): readonly string[] {
    return [...this.lockedPaths]
  }

  /** The file's text, decrypted. A locked file gives ''. */
  text(path: string): string {
    return this.decrypt(path, decodeText(this.bytes(path)))
  }

  /** The file's JSON or YAML. Unchanged text gives the very same objects. An empty or locked file gives null. */
  load(path: string): Value {
    let value = this.loaded.get(path)
    if (value === undefined) this.loaded.set(path, (value = this.parse(path)))
    return value
  }

  bytes(path: string): Uint8Array {
    const bytes = this.files.read(path)
    if (!bytes) throw new InputError(`There is no file ${path}.`)
    if (bytes.length <= MAX_FILE_BYTES) return bytes
    throw new LimitError('This file is larger than 32 MB.', { file: path, line: 1, column: 1 })
  }

  private parse(path: string): Value {
    const bytes = this.bytes(path)
    const known = this.parsed.get(path)
    if (known && Buffer.compare(known.bytes, bytes) === 0) return known.value

    const saved = decodeText(bytes)
    const value = loadData(this.decrypt(path, saved), path, this.vault)
    if (isVaulted(saved)) this.noteRevealed(value)
    // What depends on a password must not outlive the prediction that was given it.
    if (!saved.includes('$ANSIBLE_VAULT')) this.parsed.set(path, { bytes, value })
    return value
  }

  private decrypt(path: string, text: string): string {
    if (!isVaulted(text)) return text
    try {
      const plain = this.vault.open(text)
      if (!plain) this.lockedPaths.add(path)
      return plain ? decodeText(plain) : ''
    } catch (error) {
      if (!(error instanceof AnsibleError)) throw error
      throw new InputError('This vault file is damaged: no password can open it.', { file: path, line: 1, column: 1 })
    }
  }

  private noteRevealed(value: Value): void {
    if (typeof value === 'string') this.vault.revealed.add(value)
    else if (isDict(value) || Array.isArray(value)) value.forEach((item: Value) => this.noteRevealed(item))
  }
}
