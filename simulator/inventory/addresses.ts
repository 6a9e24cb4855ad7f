import { InputError, LimitError } from '../base/errors'
import type { Span } from '../base/span'

export const MAX_HOSTS = 50_000
const MAX_NAME_LENGTH = 1000

const STEP = '(?::\\d+)?'
const IPV4_PART = `(?:[01]?\\d{1,2}|2[0-4]\\d|25[0-5]|\\[\\d+:\\d+${STEP}\\])`
const IPV6_PART = `(?:[0-9a-f]{1,4}|\\[[0-9a-f]+:[0-9a-f]+${STEP}\\])`
const RANGE = `\\[(?:[a-z]:[a-z]|\\d+:\\d+)${STEP}\\]`
const LABEL = `(?:[\\p{L}\\p{N}_]|${RANGE})(?:[\\p{L}\\p{N}_-]|${RANGE})*(?<![_-])`
const HOST_NAME = new RegExp(`^(?:${LABEL}(?:\\.${LABEL})*|(?:${IPV4_PART}\\.){3}${IPV4_PART})$`, 'iu')
// Ansible 2.9 anchors only the start of its IPv6 forms, so anything that begins like an address counts as one.
const IPV6 = new RegExp(`^(?:(?:${IPV6_PART}:){7}${IPV6_PART}|(?:${IPV6_PART}:){1,6}:|::)`, 'i')
const WITH_PORT = [/^\[(.+)\]:(\d+)$/, /^((?:[^:[\]]|\[[^\]]*\])*):(\d+)$/]
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'

export interface Address {
  /** May hold ranges. */
  readonly host: string
  readonly port?: number
}

/** Ansible's `parse_address`: undefined where the text is no host name or address, with or without a port. */
export function parseAddress(text: string): Address | undefined {
  if (text.length > MAX_NAME_LENGTH) return undefined
  let address: Address = { host: text }
  for (const pattern of text.includes(':') ? WITH_PORT : []) {
    const match = pattern.exec(address.host)
    if (match) address = { host: match[1]!, port: Number(match[2]) }
  }
  return HOST_NAME.test(address.host) || IPV6.test(address.host) ? address : undefined
}

export interface ListedHosts {
  readonly names: readonly string[]
  readonly port?: number
}

/** The hosts that one entry lists, such as `node[01:12].example.com:2222`. */
export function expandHosts(text: string, span?: Span): ListedHosts {
  if (text.length > MAX_NAME_LENGTH) throw new LimitError('This host name is longer than 1,000 characters.', span)
  const { host, port } = parseAddress(text) ?? { host: text }
  let names = ['']
  let rest = host
  while (rest.includes('[') && names.length > 0) {
    const match = /^([^[\]]*)\[([^[\]]*)\](.*)$/s.exec(rest)
    if (!match) throw new InputError('The brackets of this host range do not pair up.', span)
    if (rest.includes('|')) throw new InputError('Ansible refuses a "|" in a name that has a range.', span)
    const items = expandRange(match[2]!, MAX_HOSTS / names.length, span)
    names = names.flatMap((name) => items.map((item) => name + match[1] + item))
    rest = match[3]!
  }
  return { names: names.map((name) => name + rest), port }
}

function expandRange(range: string, room: number, span: Span | undefined): string[] {
  const refuse = (rule: string): InputError => new InputError(`Ansible refuses this host range: ${rule}.`, span)
  const [typedFirst, last, typedStep = '1', extra] = range.split(':')
  const first = typedFirst || '0'
  if (!last || extra !== undefined) throw refuse('it must be [first:last] or [first:last:step]')
  const width = /^0./.test(first) ? first.length : 0
  if (width > 0 && width !== last.length) throw refuse('with a leading zero, both ends must have the same length')

  const letters = LETTERS.includes(first) && LETTERS.includes(last)
  const [from, to] = letters ? [LETTERS.indexOf(first), LETTERS.indexOf(last)] : [integer(first), integer(last)]
  const step = integer(typedStep)
  if (Number.isNaN(from + to)) throw refuse('its ends must be two numbers or two letters')
  if (letters && from > to) throw refuse('it runs backwards')
  if (!step) throw refuse('its step must be a number other than 0')

  // Ansible adds 1 to the last number whichever way the step goes.
  const length = Math.max(0, Math.ceil((to + 1 - from) / step))
  if (!(length <= room)) throw new LimitError('This range lists more than 50,000 hosts.', span)
  const indexes = Array.from({ length }, (_, index) => from + index * step)
  return indexes.map((index) => (letters ? LETTERS[index]! : String(index).padStart(width, '0')))
}

const integer = (text: string): number => (/^ *[-+]?\d+ *$/.test(text) ? Number(text) : NaN)
