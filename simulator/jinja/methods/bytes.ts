import { AnsibleError } from '../../base/errors'
import { PyCollection } from '../../values/objects'
import { repr } from '../../values/repr'
import type { Value } from '../../values/value'
import { asText, plain, takes, type Table } from '../signature'

export class Bytes extends PyCollection {
  readonly typeName = 'bytes'
  constructor(readonly buffer: Buffer) {
    super([...buffer])
  }

  override sortKey(): Value {
    return this.items
  }

  override repr(): string {
    return `b${repr(this.buffer.toString('latin1'), { python2: true }).slice(1)}`
  }
}

const ENCODINGS: Readonly<Record<string, BufferEncoding>> = {
  utf8: 'utf8',
  ascii: 'utf8',
  utf16le: 'utf16le',
  latin1: 'latin1',
  iso88591: 'latin1',
}

export function encodingNamed(name: Value): BufferEncoding {
  const encoding = ENCODINGS[asText(name).toLowerCase().replace(/[-_]/g, '')]
  if (typeof encoding === 'string') return encoding
  throw new AnsibleError(`unknown encoding: ${asText(name)}`, 'LookupError')
}

export const BYTES_METHODS: Table<Bytes> = {
  decode: takes('encoding? errors?', ({ buffer }, [encoding = 'utf-8']) => buffer.toString(encodingNamed(encoding))),
  hex: plain(({ buffer }) => buffer.toString('hex')),
}
