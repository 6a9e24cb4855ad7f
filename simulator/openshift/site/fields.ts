import { InputError } from '../../base/errors'
import { didYouMean } from '../../base/text'
import { dig, nameFacts, type Facts } from './table'

/** A fact that can be typed in, for a host that does not exist yet. */
interface Field {
  readonly title: string
  readonly example: string
  /** The facts that it stands for. */
  readonly keys: readonly string[]
  /** Undefined for text that cannot be read. */
  read(typed: string): Facts | undefined
  show(facts: Facts): string | undefined
}

const GIB = 1024 ** 3
const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)'
const ADDRESS = new RegExp(`^${OCTET}(\\.${OCTET}){3}$`)
const NAME = /^[a-z0-9_-]+(\.[a-z0-9_-]+)*$/i
const UNITS = new Map(Object.entries({ m: GIB / 1024, g: GIB, t: GIB * 1024 }))

/** A bare number is gigabytes, unless it is so large that it may well be meant as megabytes. */
function bytesIn(typed: string): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *(?:([mgt])i?b?)?$/i.exec(typed) ?? []
  if (!Number(amount) || (unit === undefined && Number(amount) >= 1024)) return undefined
  return Math.round(Number(amount) * (UNITS.get(unit?.toLowerCase() ?? 'g') ?? GIB))
}

const size = (bytes: unknown, unit = 1): string | undefined =>
  typeof bytes === 'number' ? `${Number(((bytes * unit) / GIB).toFixed(1))} GB` : undefined

const shown = (value: unknown): string | undefined => (value === undefined ? undefined : String(value))

const plain = (title: string, example: string, key: string, pattern: RegExp): Field => ({
  ...{ title, example, keys: [key] },
  read: (typed) => (pattern.test(typed) ? { [key]: typed } : undefined),
  show: (facts) => shown(facts[key]),
})

export const FIELDS = {
  hostname: {
    ...plain('Hostname', 'node1.example.com', 'ansible_fqdn', NAME),
    keys: Object.keys(nameFacts('')),
    read: (typed) => (NAME.test(typed) ? nameFacts(typed) : undefined),
  },
  ip: {
    ...{ title: 'IP', example: '192.0.2.21', keys: ['ansible_default_ipv4', 'ansible_all_ipv4_addresses'] },
    read: (address) =>
      ADDRESS.test(address) ? { ansible_default_ipv4: { address }, ansible_all_ipv4_addresses: [address] } : undefined,
    show: (facts) => shown(dig(facts, 'ansible_default_ipv4', 'address')),
  },
  resolves_to: {
    ...{ title: 'Its name resolves to', example: '192.0.2.21, or nothing', keys: ['resolves_to'] },
    read(typed) {
      const addresses = /^(nothing|none)$/i.test(typed) ? [] : typed.split(/[\s,]+/)
      return addresses.every((address) => ADDRESS.test(address)) ? { resolves_to: addresses } : undefined
    },
    show: ({ resolves_to: answer }) => (answer === undefined ? undefined : [answer].flat().join(', ') || 'nothing'),
  },
  cpus: {
    ...plain('CPUs', '4', 'ansible_processor_vcpus', /^/),
    read: (typed) => (/^[1-9]\d{0,3}$/.test(typed) ? { ansible_processor_vcpus: Number(typed) } : undefined),
  },
  memory: {
    ...{ title: 'Memory', example: '16 GB, or 15884 MB', keys: ['ansible_memtotal_mb'] },
    read(typed) {
      const bytes = bytesIn(typed)
      return bytes === undefined ? undefined : { ansible_memtotal_mb: Math.round(bytes / 1024 ** 2) }
    },
    show: (facts) => size(facts.ansible_memtotal_mb, 1024 ** 2),
  },
  disk: {
    ...{ title: 'Free disk under /var', example: '40 GB', keys: ['ansible_mounts'] },
    read(typed) {
      const bytes = bytesIn(typed)
      const root = { mount: '/', device: '/dev/vda1', fstype: 'xfs', options: 'rw' }
      return bytes === undefined
        ? undefined
        : { ansible_mounts: [{ ...root, size_total: bytes, size_available: bytes }] }
    },
    show({ ansible_mounts: mounts }) {
      const at = (path: string): unknown => [mounts].flat().find((mount) => dig(mount, 'mount') === path)
      return size(dig(at('/var') ?? at('/'), 'size_available'))
    },
  },
  public_hostname: plain('Public hostname', 'node1.cloud.example.com', 'cloud_public_hostname', NAME),
  public_ip: plain('Public IP', '203.0.113.21', 'cloud_public_ip', ADDRESS),
  reachable: {
    ...{ title: 'SSH gets through', example: 'no, or yes', keys: ['unreachable'] },
    read: (typed) => (/^(yes|no|true|false)$/i.test(typed) ? { unreachable: /^(no|false)$/i.test(typed) } : undefined),
    show: ({ unreachable }) => (unreachable === undefined ? undefined : unreachable ? 'no' : 'yes'),
  },
} satisfies Record<string, Field>

export type FieldName = keyof typeof FIELDS
export type FieldValues = Partial<Record<FieldName, string>>

const fields = new Map<string, Field>(Object.entries(FIELDS))

export const showFields = (facts: Facts): FieldValues =>
  Object.fromEntries(
    [...fields].flatMap(([name, field]) => (field.show(facts) === undefined ? [] : [[name, field.show(facts)]])),
  )

/** The facts with these fields set. An empty one is taken out. Throws InputError. */
export function withFields(facts: Facts, values: Readonly<Record<string, string>>): Facts {
  return Object.entries(values).reduce((before, [name, value]) => {
    const field = fields.get(name)
    if (!field) {
      const near = didYouMean(name, fields.keys())
      throw new InputError(
        `There is no field "${name}". ${near ? `Did you mean "${near}"?` : `Use ${[...fields.keys()].join(', ')}.`}`,
      )
    }
    const added = value.trim() === '' ? {} : field.read(value.trim())
    if (!added) throw new InputError(`${field.title}: "${value}" cannot be read. Write it as ${field.example}.`)
    return { ...Object.fromEntries(Object.entries(before).filter(([key]) => !field.keys.includes(key))), ...added }
  }, facts)
}
