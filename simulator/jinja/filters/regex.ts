import { truth } from '../../values/compare'
import { typeError } from '../../values/exceptions'
import { compileRegex, matchGroup, regexEscape, regexFindAll, regexSubstitute } from '../../values/regex'
import type { Value } from '../../values/value'
import type { TemplateContext } from '../context'
import { asInteger, asText, filterError, takes, toText, type Table } from '../signature'

export const regexFlags = (ignoreCase: Value = false, multiline: Value = false): string =>
  (truth(ignoreCase) ? 'i' : '') + (truth(multiline) ? 'm' : '')

/** The text to match. Anything else is turned into text only from the minor version `lenientSince`. */
export function subjectOf(value: Value, context: TemplateContext, lenientSince = 10): string {
  if (typeof value === 'string' || context.dialect.since(2, lenientSince)) return toText(value, context)
  throw typeError('expected string or bytes-like object')
}

export const REGEX_FILTERS: Table = {
  regex_replace: takes(
    'pattern? replacement? ignorecase? multiline? count?',
    (value, [pattern = '', replacement = '', ignoreCase, multiline, count = 0], context) =>
      regexSubstitute(asText(pattern), asText(replacement), toText(value, context), {
        flags: regexFlags(ignoreCase, multiline),
        count: asInteger(count),
        python2: context.dialect.python2,
      }).text,
  ),
  regex_findall: takes('regex multiline? ignorecase?', (value, [pattern, multiline, ignoreCase], context) =>
    regexFindAll(asText(pattern), subjectOf(value, context), regexFlags(ignoreCase, multiline)),
  ),
  regex_search: (value, [pattern = null, ...references], keywords, context) => {
    const groups = references.map((reference) => {
      const [, name, number] = /^\\(?:g<(\S+)>|(\d+))/.exec(asText(reference)) ?? []
      const group = name ?? number
      if (group === undefined) throw filterError('Unknown argument')
      return group
    })
    const flags = regexFlags(keywords.get('ignorecase'), keywords.get('multiline'))
    const match = compileRegex(asText(pattern), flags).exec(subjectOf(value, context))
    return match && (groups.length > 0 ? groups.map((group) => matchGroup(match, group)) : match[0])
  },
  regex_escape: takes('re_type?', (value, [type = 'python'], context) => {
    const text = subjectOf(value, context)
    if (type === 'posix_basic') return text.replace(/[\].[^$*\\]/g, '\\$&')
    if (type !== 'python') throw filterError(`Invalid regex type (${toText(type, context)})`)
    return context.dialect.python2 ? text.replace(/[^a-zA-Z\d]/g, '\\$&') : regexEscape(text)
  }),
}
