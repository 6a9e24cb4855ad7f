import { createContext, Script, type Context } from 'node:vm'
import { LimitError } from '../base/errors'
import { rememberUpTo } from '../base/remember'
import { checkTextLength } from './exceptions'
import { unescapeText } from './literal'
import { tuple } from './objects'
import { regexError, translateRegex } from './regex-syntax'
import type { Value } from './value'

const MAX_MATCH_MILLISECONDS = 2000
const MAX_CACHED = 5000

let watchdog: { readonly script: Script; readonly context: Context } | undefined

/** Only `vm` can stop a match that is under way. That costs a thread each time, so safe patterns go without. */
class GuardedRegExp extends RegExp {
  override exec(text: string): RegExpExecArray | null {
    watchdog ??= { script: new Script('match()'), context: createContext() }
    watchdog.context['match'] = () => super.exec(text)
    try {
      return watchdog.script.runInContext(watchdog.context, { timeout: MAX_MATCH_MILLISECONDS })
    } catch {
      const seconds = MAX_MATCH_MILLISECONDS / 1000
      throw new LimitError(`A regular expression takes over ${seconds} seconds to match`)
    }
  }
}

function translated(pattern: string, flags: string): RegExp {
  const translation = translateRegex(pattern, flags)
  try {
    const Kind = translation.risky ? GuardedRegExp : RegExp
    return new Kind(translation.source, translation.flags + flags.replace(/[^gy]/g, ''))
  } catch (error) {
    throw regexError((error as Error).message.replace(/^[^]*: /, '').toLowerCase())
  }
}

const compiled = new Map<string, RegExp>()

/**
 * Python's `re.compile`. `flags` has Python's letters (i, m, s, x), and may add JavaScript's g or y. Without those,
 * `exec` and `test` are `re.search`. Throws AnsibleError.
 */
export function compileRegex(pattern: string, flags = ''): RegExp {
  const regex = rememberUpTo(MAX_CACHED, compiled, `${flags}/${pattern}`, () => translated(pattern, flags))
  regex.lastIndex = 0
  return regex
}

/** Python's `re.match`. */
export const regexMatch = (pattern: string, text: string, flags = ''): RegExpExecArray | null =>
  compileRegex(pattern, `${flags}y`).exec(text)

/** Python's `re.findall`. */
export const regexFindAll = (pattern: string, text: string, flags = ''): Value[] =>
  Array.from(text.matchAll(compileRegex(pattern, `${flags}g`)), ([whole, ...groups]) => {
    const texts = groups.map((group) => group ?? '')
    return texts.length > 1 ? tuple(texts) : (texts[0] ?? whole)
  })

/** Python's `match.group`: null for a group that took no part. */
export function matchGroup(match: RegExpMatchArray, name: string): string | null {
  const numbered = /^\d+$/.test(name)
  if (numbered ? Number(name) >= match.length : !(name in (match.groups ?? {})))
    throw regexError(numbered ? `invalid group reference ${name}` : `unknown group name '${name}'`)
  return (numbered ? match[Number(name)] : match.groups?.[name]) ?? null
}

/** Python's `match.expand`. */
export const expandMatch = (match: RegExpMatchArray, template: string): string =>
  template.replace(/\\(?:g<([^>]*)>|0[0-7]{0,2}|[1-3][0-7]{2}|(\d\d?)|[^])/g, (whole, name?: string, at?: string) => {
    const group = name ?? at
    if (group !== undefined) return matchGroup(match, group) ?? ''
    if (/^.[\\\dabfnrtv]/.test(whole)) return unescapeText(whole)
    if (/[a-zA-Z]/.test(whole)) throw regexError(`bad escape ${whole}`)
    return whole
  })

export interface SubstituteOptions {
  readonly flags?: string
  readonly count?: number
  /** Before Python 3.7, an empty match right after another match is left alone. */
  readonly python2?: boolean
}

/** Python's `re.subn`: the new text, and how many matches were replaced. */
export function regexSubstitute(
  pattern: string,
  replacement: string,
  text: string,
  { flags = '', count = 0, python2 = false }: SubstituteOptions = {},
): { text: string; count: number } {
  let [result, end, made] = ['', 0, 0]
  for (const match of text.matchAll(compileRegex(pattern, `${flags}g`))) {
    if (python2 && made > 0 && match[0] === '' && match.index === end) continue
    result += text.slice(end, match.index) + expandMatch(match, replacement)
    checkTextLength(result.length)
    end = match.index + match[0].length
    if (++made === count) break
  }
  return { text: result + text.slice(end), count: made }
}

/** Python's `re.escape`. */
export const regexEscape = (text: string): string => text.replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, '\\$&')
