import { Network } from '../../../jinja/filters/ip-network'
import { isDict, PyFloat, pyStr, Unknown, type Value } from '../../../values'

/** What a field must be. `accepts` is never given None or an unknown value. */
export interface Check {
  readonly wanted: string
  readonly accepts: (value: Value) => boolean
}

/** Checks by path, where `*` stands for each key or item and `a|b` for either key. */
export type Fields = Readonly<Record<string, Check>>

export interface Field {
  readonly path: string
  readonly value: Value
}

export interface Fault extends Field {
  readonly wanted: string
}

/** The known values at a path. */
export function fieldsAt(document: Value, pattern: string): Field[] {
  let found: Field[] = [{ path: '', value: document }]
  for (const part of pattern.split('.')) {
    found = found.flatMap(({ path, value }) => {
      const entries = isDict(value) ? [...value] : Array.isArray(value) ? [...value.entries()] : []
      const keys = part.split('|')
      return entries
        .filter(([key, entry]) => (part === '*' || keys.includes(pyStr(key))) && entry !== null)
        .filter(([, entry]) => !(entry instanceof Unknown))
        .map(([key, entry]) => ({ path: path ? `${path}.${pyStr(key)}` : pyStr(key), value: entry }))
    })
  }
  return found
}

export const faultsIn = (document: Value, fields: Fields): Fault[] =>
  Object.entries(fields).flatMap(([pattern, { wanted, accepts }]) =>
    fieldsAt(document, pattern).flatMap((field) => (accepts(field.value) ? [] : [{ ...field, wanted }])),
  )

/** An empty text passes, since the daemons take it for a field that is not set. */
export const text = (wanted: string, test: RegExp | ((text: string) => boolean)): Check => ({
  wanted,
  accepts: (value) =>
    typeof value === 'string' && (value === '' || (test instanceof RegExp ? test.test(value) : test(value))),
})

export const oneOf = (...choices: string[]): Check =>
  text(`one of ${choices.join(', ')}`, (value) => choices.includes(value))

export const integer = (least = 0, most = Infinity): Check => ({
  wanted: most === Infinity ? `a whole number, at least ${least}` : `a whole number from ${least} to ${most}`,
  accepts: (value) => typeof value === 'number' && value >= least && value <= most,
})

export const NUMBER: Check = {
  wanted: 'a number',
  accepts: (value) => typeof value === 'number' || value instanceof PyFloat,
}
export const BOOLEAN: Check = {
  wanted: 'true or false, without quotes',
  accepts: (value) => typeof value === 'boolean',
}
export const MAPPING: Check = { wanted: 'a mapping', accepts: isDict }
export const LIST: Check = { wanted: 'a list', accepts: Array.isArray }
export const STRING_LIST: Check = {
  wanted: "a list of strings, such as ['20']",
  accepts: (value) =>
    Array.isArray(value) && value.every((item) => typeof item === 'string' || item instanceof Unknown),
}

const DNS_LABEL = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/
export const isDnsName = (name: string): boolean =>
  name.length <= 253 && name.split('.').every((label) => DNS_LABEL.test(label))
export const DNS_NAME = text('a DNS name of lower-case letters, digits, "-" and "."', isDnsName)
export const SHORT_NAME = text('a name of at most 63 lower-case letters, digits and "-"', DNS_LABEL)

const isPort = (port: string): boolean => /^\d+$/.test(port) && Number(port) > 0 && Number(port) < 65536
const isIp = (address: string): boolean => /^(\d+(\.\d+){3}|.*:.*)$/.test(address) && !!Network.parse(address)

/** As Go reads one: a full address and a prefix length. */
export function parseCidr(cidr: string): Network | undefined {
  const [address = '', prefix = ''] = cidr.split('/')
  return isIp(address) && /^\d+$/.test(prefix) ? Network.parse(cidr) : undefined
}

export const IP = text('an IP address', (address) => !address.includes('/') && isIp(address))
export const CIDR = text('a network such as 10.128.0.0/14', (cidr) => parseCidr(cidr) !== undefined)
export const LISTEN_ADDRESS = text('an address and a port from 1 to 65535', (address) =>
  isPort(/^(?:\[.*\]|[\w.-]*):(.*)$/.exec(address)?.[1] ?? ''),
)
export const PORT_RANGE = text('a range of ports such as 30000-32767', (range) => {
  const [, low = '', high = ''] = /^(\d+)-(\d+)$/.exec(range) ?? []
  return isPort(low) && isPort(high) && Number(low) <= Number(high)
})

export const url = (...schemes: string[]): Check =>
  text(`a URL such as ${schemes[0]}://host.example.com:port`, (written) => {
    const [, scheme = '', port] =
      /^(\w+):\/\/(?:\[[\da-f:]+\]|[\w.-]+)(?::([^/?#]*))?(?:[/?#].*)?$/i.exec(written) ?? []
    return schemes.includes(scheme.toLowerCase()) && (port === undefined || isPort(port))
  })

export const DURATION = text('a duration with its unit, such as 30s or 5m', /^(0|(\d*\.?\d+(ns|us|ms|s|m|h))+)$/)

export const QUANTITY_PATTERN = /[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?/.source
const WHOLE_QUANTITY = new RegExp(`^${QUANTITY_PATTERN}$`)
export const QUANTITY: Check = {
  wanted: 'a quantity such as 10Gi, 512Mi or 500m',
  accepts: (value) => value === '' || WHOLE_QUANTITY.test(pyStr(value).trim()),
}

const LABEL_WORD = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/

function isLabel(pair: string): boolean {
  const [, prefix, name = '', value = ''] = /^(?:([^/=]*)\/)?([^=]*)=(.*)$/.exec(pair.trim()) ?? []
  return (prefix === undefined || isDnsName(prefix)) && LABEL_WORD.test(name) && (!value || LABEL_WORD.test(value))
}

export const LABELS = text('labels such as region=infra,zone=east', (labels) => labels.split(',').every(isLabel))

const NETWORK_PLUGIN = text(
  'redhat/openshift-ovs-subnet, redhat/openshift-ovs-multitenant, redhat/openshift-ovs-networkpolicy or cni',
  /^(redhat\/openshift-ovs-(subnet|multitenant|networkpolicy)|cni|kubenet)$/i,
)

/** What the master and the node both serve with. */
export const SERVING_FIELDS: Fields = {
  'servingInfo.bindAddress': LISTEN_ADDRESS,
  'servingInfo.minTLSVersion': oneOf('VersionTLS10', 'VersionTLS11', 'VersionTLS12'),
  'servingInfo.cipherSuites': LIST,
  'servingInfo.cipherSuites.*': text('the Go name of a cipher suite, which begins with TLS_', /^TLS_\w+_WITH_\w+$/),
  'imageConfig.latest': BOOLEAN,
  'networkConfig.networkPluginName': NETWORK_PLUGIN,
}
