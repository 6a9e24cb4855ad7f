import { X509Certificate } from 'node:crypto'
import { dict, type Dict, type Value } from '../values'

const components = (name: string | undefined): Value[] =>
  (name?.split('\n') ?? []).map((line) => [line.slice(0, line.indexOf('=')), line.slice(line.indexOf('=') + 1)])

/** As ASN.1 writes a time: 20270102134815Z. */
const asn1Time = (text: string): string => new Date(text).toISOString().replace(/[-:T]|\.\d+/g, '')

/** What the shim's OpenSSL.crypto shows of a certificate. Undefined where the text holds none. */
export function certificateFields(pem: string): Dict | undefined {
  let certificate: X509Certificate
  try {
    certificate = new X509Certificate(pem)
  } catch {
    return undefined
  }
  return dict({
    subject: components(certificate.subject),
    issuer: components(certificate.issuer),
    serial: certificate.serialNumber,
    not_before: asn1Time(certificate.validFrom),
    not_after: asn1Time(certificate.validTo),
    names: certificate.subjectAltName ?? null,
  })
}
