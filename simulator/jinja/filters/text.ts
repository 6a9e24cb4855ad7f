import { length, slice } from '../../values/containers'
import { AnsibleError } from '../../base/errors'
import { isMapping, toDict, truth } from '../../values/compare'
import { concrete } from '../../values/exceptions'
import { percentFormat } from '../../values/format'
import { tuple } from '../../values/objects'
import { shellQuote } from '../../values/shell'
import { Undefined } from '../../values/value'
import type { TemplateContext } from '../context'
import { capitalize, center, replace, strip, TEXT_METHODS } from '../methods/text'
import { asInteger, asText, attributeError, plain, takes, toText, type Callable, type Table } from '../signature'

export const onText = (run: (text: string, context: TemplateContext) => string | number): Callable =>
  plain((value, context) => run(toText(value, context), context))

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
}
const NAMED: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\xa0' }

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark)

const stripTags = (text: string): string =>
  text
    .replace(/<!--.*?-->|<[^>]*>/g, '')
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/&(?:#(\d{1,5})|(amp|lt|gt|quot|nbsp));/g, (_, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(code)) : (NAMED[name] ?? ''),
    )

export const TEXT_FILTERS: Table = {
  string: onText((text) => text),
  safe: onText((text) => text),
  lower: onText((text) => text.toLowerCase()),
  upper: onText((text) => text.toUpperCase()),
  capitalize: onText(capitalize),
  title: onText((text) => text.replace(/[^-\s({[<]+/g, capitalize)),
  wordcount: onText((text) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  escape: onText(escapeHtml),
  e: onText(escapeHtml),
  forceescape: onText(escapeHtml),
  striptags: onText(stripTags),
  quote: plain((value, context) =>
    shellQuote(value === null && context.dialect.since(2, 11) ? '' : toText(value, context)),
  ),
  trim: takes('chars?', (value, [unwanted = null], context) => strip(toText(value, context), unwanted, true, true)),
  center: takes('width?', (value, [width = 80], context) => center(toText(value, context), asInteger(width))),
  replace: takes('old new count?', (value, [old, replacement, count = null], context) =>
    replace(toText(value, context), toText(old, context), toText(replacement, context), asInteger(count ?? -1)),
  ),
  split: (value, ...rest) => TEXT_METHODS['split']?.(asText(value), ...rest) ?? null,
  format: (value, args, keywords, context) => {
    if (args.length > 0 && keywords.size > 0)
      throw new AnsibleError("can't handle positional and keyword arguments at the same time", 'FilterArgumentError')
    return percentFormat(toText(value, context), keywords.size > 0 ? new Map(keywords) : tuple(args))
  },
  truncate: takes(
    'length? killwords? end? leeway?',
    (value, [wanted = 255, killWords = false, end = '...', leeway = null]) => {
      const room = asInteger(wanted) - length(end)
      if (room < 0)
        throw new AnsibleError(`expected length >= ${length(end)}, got ${asInteger(wanted)}`, 'AssertionError')
      if (length(value) <= asInteger(wanted) + asInteger(leeway ?? 5)) return value
      const kept = asText(slice(value, 0, room, null))
      return (truth(killWords) ? kept : kept.replace(/ [^ ]*$/, '')) + asText(end)
    },
  ),
  xmlattr: takes('autospace?', (value, [autospace = true], context) => {
    if (!isMapping(value)) throw attributeError(concrete(value), 'items')
    const text = [...toDict(value)]
      .filter(([, item]) => item !== null && !(item instanceof Undefined))
      .map(([name, item]) => `${escapeHtml(toText(name, context))}="${escapeHtml(toText(item, context))}"`)
      .join(' ')
    return text && truth(autospace) ? ` ${text}` : text
  }),
}
