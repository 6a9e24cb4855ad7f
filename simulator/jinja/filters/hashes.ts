import md5Crypt from 'apache-md5'
import { createHash, getHashes } from 'node:crypto'
import { encrypt } from 'unixcrypt'
import { LimitError, Unsupported } from '../../base/errors'
import { typeError } from '../../values/exceptions'
import { Unknown } from '../../values/value'
import { asInteger, asText, filterError, own, takes, toText, type Callable, type Table } from '../signature'
import { onText } from './text'

const ANSIBLE_NAMESPACE = '361E6D51-FAEC-444A-9079-341386DA8E2E'
const MAX_ROUNDS = 1_000_000

const digest = (algorithm: string): Callable => onText((text) => createHash(algorithm).update(text).digest('hex'))

function uuid5(namespace: string, name: string): string {
  const bytes = createHash('sha1').update(namespace.replaceAll('-', ''), 'hex').update(name).digest().subarray(0, 16)
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6)
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8)
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

const CRYPT_SCHEMES: Readonly<Record<string, number>> = { md5: 1, sha256: 5, sha512: 6 }

const passwordHash = takes(
  'hashtype? salt? salt_size? rounds?',
  (password, [type = 'sha512', salt = null, , rounds = null]) => {
    if (typeof password !== 'string') throw typeError('secret must be unicode or bytes')
    if (salt === null) return new Unknown('a password hash with a random salt')
    const scheme = own(CRYPT_SCHEMES, asText(type).replace(/_crypt$/, ''))
    if (!scheme) throw new Unsupported(`the filter 'password_hash' with the scheme '${asText(type)}'`)
    if (!/^[./\dA-Za-z]{0,16}$/.test(asText(salt))) throw filterError('invalid characters in salt, or salt too large')
    if (scheme === 1) return md5Crypt(password, `$1$${asText(salt)}$`)
    const count = asInteger(rounds ?? 5000)
    if (count > MAX_ROUNDS)
      throw new LimitError(`A password hash has more than ${MAX_ROUNDS.toLocaleString('en')} rounds`)
    return encrypt(password, `$${scheme}$${count === 5000 ? '' : `rounds=${count}$`}${asText(salt)}`)
  },
)

export const HASH_FILTERS: Table = {
  md5: digest('md5'),
  sha1: digest('sha1'),
  checksum: digest('sha1'),
  hash: takes('hashtype?', (value, [type = 'sha1'], context) => {
    const name = toText(type, context).toLowerCase()
    const algorithm = { blake2b: 'blake2b512', blake2s: 'blake2s256' }[name] ?? name.replace('_', '-')
    if (getHashes().includes(algorithm)) return createHash(algorithm).update(toText(value, context)).digest('hex')
    if (context.dialect.since(2, 10)) throw filterError(`unsupported hash type ${name}`)
    return null
  }),
  to_uuid: takes('namespace?', (value, [namespace = ANSIBLE_NAMESPACE], context) =>
    uuid5(asText(namespace), toText(value, context)),
  ),
  password_hash: passwordHash,
}
