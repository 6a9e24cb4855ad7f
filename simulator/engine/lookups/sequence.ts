import { AnsibleError } from '../../base/errors'
import { parseInteger, percentFormat, pyRepr, pyStr } from '../../values'
import { checkListLength } from '../../values/exceptions'
import { parseKeyValues } from '../../values/key-values'
import type { Lookup } from '../plugins'
import { textOf } from './terms'

const NUMBER = '0?x?[0-9a-f]+'
const SHORT_FORM = new RegExp(
  `^(?:(?<start>${NUMBER})-)?(?<end>${NUMBER})(?:/(?<stride>${NUMBER}))?(?::(?<format>.+))?$`,
  'i',
)

type Options = Readonly<Record<string, string | undefined>>

/** Each term is `[start-]end[/stride][:format]`, or the same and `count` as `name=value` words. */
export const sequence: Lookup = (terms) =>
  terms.map(textOf).flatMap((term) => generate(SHORT_FORM.exec(term)?.groups ?? longForm(term)))

const longForm = (term: string): Options =>
  Object.fromEntries([...parseKeyValues(term)].map(([name, value]) => [pyStr(name), pyStr(value)]))

function generate(options: Options): string[] {
  const [start = 1, end, count, stride = 1] = ['start', 'end', 'count', 'stride'].map((name) => integer(options, name))
  const format = options.format ?? '%d'
  const extra = Object.keys(options).filter((name) => !/^(start|end|count|stride|format)$/.test(name))
  if (extra.length > 0) throw new AnsibleError(`unrecognized arguments to with_sequence: dict_keys(${pyRepr(extra)})`)
  if (count === undefined && end === undefined) throw new AnsibleError('must specify count or end in with_sequence')
  if (count !== undefined && end !== undefined) {
    throw new AnsibleError("can't specify both count and end in with_sequence")
  }
  if (count === 0 || stride === 0) return []

  const last = end ?? start + count! * stride - 1
  if (stride > 0 && last < start) throw new AnsibleError('to count backwards make stride negative')
  if (stride < 0 && last > start) throw new AnsibleError("to count forward don't make stride negative")
  if (format.split('%').length !== 2) throw new AnsibleError(`bad formatting string: ${format}`)
  const length = Math.floor((last - start) / stride) + 1
  checkListLength(length)
  return Array.from({ length }, (_, index) => percentFormat(format, start + index * stride))
}

function integer(options: Options, name: string): number | undefined {
  const text = options[name]
  if (text === undefined) return undefined
  const value = parseInteger(text, 0)
  if (value === undefined) throw new AnsibleError(`can't parse arg ${name}=${pyRepr(text)} as integer`)
  return Number(value)
}
