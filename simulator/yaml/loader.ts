import { isUtf8 } from 'node:buffer'
import { AnsibleError, InputError, LimitError } from '../base/errors'
import type { Files } from '../base/files'
import type { Fix } from '../base/span'
import { decodeText } from '../base/text'
import { isDict, type Value } from '../values/value'
import { explainNotText, explainStrayByte } from './encoding'
import { loadData } from './load'
import { Source } from './source'
import { isVaulted, Vault } from './vault'
import { explainDamagedVault, hasMisplacedVault } from './vault-damage'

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
  private readonly encrypted = new Set<string>()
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
    return this.source(path).text
  }

  source(path: string): Source {
    const bytes = this.bytes(path)
    return this.open(Source.of(path, bytes), bytes)
  }

  /** The file's JSON or YAML. Unchanged text gives the very same objects. An empty or locked file gives null. */
  load(path: string): Value {
    let value = this.loaded.get(path)
    if (value === undefined) this.loaded.set(path, (value = this.parse(path)))
    return value
  }

  /** The fix, unless it edits an encrypted file, which its offsets do not fit. */
  usable(fix: Fix | undefined): Fix | undefined {
    return fix?.edits.some(({ file }) => this.encrypted.has(file)) ? undefined : fix
  }

  /** Runs a reader of this loader's texts, and takes a fix that is not usable off the error that it throws. */
  reading<T>(read: () => T): T {
    try {
      return read()
    } catch (error) {
      if (error instanceof InputError && error.fix !== this.usable(error.fix))
        throw new InputError(error.message, error.span)
      throw error
    }
  }

  private bytes(path: string): Uint8Array {
    if (this.files.size(path) > MAX_FILE_BYTES)
      throw new LimitError('This file is larger than 32 MB.', { file: path, line: 1, column: 1 })
    const bytes = this.files.read(path)
    if (!bytes) throw new InputError(`There is no file ${path}.`)
    return bytes
  }

  private parse(path: string): Value {
    const bytes = this.bytes(path)
    const known = this.parsed.get(path)
    if (known && Buffer.compare(known.bytes, bytes) === 0) return known.value

    const saved = decodeText(bytes)
    const source = this.open(isUtf8(bytes) ? new Source(path, saved) : Source.of(path, bytes), bytes)
    const [stray] = source.strayBytes()
    const value = this.reading(() => {
      if (stray) throw explainStrayByte(source, stray.offset, 'Ansible refuses a YAML file with one, even in a comment')
      return loadData(source.text, path, this.vault)
    })
    if (isVaulted(saved)) this.noteRevealed(value)
    // What depends on a password must not outlive the prediction that was given it.
    if (!saved.includes('$ANSIBLE_VAULT')) this.parsed.set(path, { bytes, value })
    return value
  }

  /** The text that Ansible's readers get. */
  private open(saved: Source, bytes: Uint8Array): Source {
    const { file, text } = saved
    const refusal = explainNotText(saved, bytes)
    if (refusal) throw refusal
    if (hasMisplacedVault(text)) throw explainDamagedVault(saved)
    if (!isVaulted(text)) return saved
    try {
      const plain = this.vault.open(text)
      this.encrypted.add(file)
      if (!plain) this.lockedPaths.add(file)
      return plain ? Source.of(file, plain) : new Source(file, '')
    } catch (error) {
      throw error instanceof AnsibleError ? explainDamagedVault(saved) : error
    }
  }

  private noteRevealed(value: Value): void {
    if (typeof value === 'string') this.vault.revealed.add(value)
    else if (isDict(value) || Array.isArray(value)) value.forEach((item: Value) => this.noteRevealed(item))
  }
}
