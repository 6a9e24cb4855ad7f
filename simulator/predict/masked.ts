import { MASK, type Masker } from '../base/secrets'

const NAME = /^(?!.*:\/\/)[\w.:/*+-]+(@sha256:\w+)?$/
const ORIGIN = /^\w+:\/\/[\w.:-]+(?=\/|$)/

/** A password such as `redhat` is also part of many a host's and image's name, which would give it away if masked. */
function maskOutsideNames(text: string, masker: Masker): string {
  if (NAME.test(text)) return masker.text(text) === MASK ? MASK : text
  const origin = ORIGIN.exec(text)?.[0] ?? ''
  return origin + masker.text(text.slice(origin.length))
}

/** A copy of plain data that is mostly names, without the secrets in it. */
export function withoutSecrets<Data extends object>(data: Data, masker: Masker): Data {
  const masked = new Map<string, string>()
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value !== 'string') return value
    if (!masked.has(value)) masked.set(value, maskOutsideNames(value, masker))
    return masked.get(value)
  }) as Data
}
