import { InputError } from '../../base/errors'
import { toJs } from '../../values'
import { loadYaml } from '../../yaml'
import { isJsonObject, type Json, type JsonObject, type ResultEvent } from '../format'
import { parseJsonOrNothing } from '../parse-event'

export type Draft = { -readonly [Field in keyof ResultEvent]: ResultEvent[Field] }

/** A result line, and the start of the result that it prints, if it prints one. */
export interface ResultLine {
  readonly event: Draft
  readonly body?: string
}

// ok: [web1]
// changed: [web1 -> localhost] => (item=a.conf) => {"changed": true}
// skipping: [web1] => (item=b.conf)
// failed: [web1] (item=c.conf) => {"msg": "no such file"}
// fatal: [web1]: FAILED! => changed=false
// fatal: [web2]: UNREACHABLE! => {
export const RESULT = /^(ok|changed|skipping|failed|fatal): \[([^\s\]]+)( -> [^\]]*)?\]/
const ITEM = /^(?: =>)? \(item=/
const ITEM_END = /\) {1,2}=>(?: (?=\{|changed=|$)|$)/

export function readResultLine(match: RegExpExecArray, task: number, t: number | undefined): ResultLine {
  const [lead, word, host = '', delegate] = match
  const status = word === 'skipping' ? 'skipped' : word === 'failed' || word === 'fatal' ? 'failed' : 'ok'
  const event: Draft = { event: 'result', t, task, host, status }
  if (word === 'changed') event.changed = true
  if (delegate) event.delegated = true
  if (lead.length === match.input.length) return { event }

  const rest = match.input.slice(lead.length)
  const item = ITEM.exec(rest)
  if (item) {
    const end = ITEM_END.exec(rest)
    event.event = 'item'
    event.item = rest.slice(item[0].length, end ? end.index : Math.max(rest.lastIndexOf(')'), 0) || undefined)
    return { event, body: end ? rest.slice(end.index + end[0].length) : undefined }
  }
  if (rest.startsWith(': UNREACHABLE!')) event.unreachable = true
  const arrow = rest.indexOf('=>')
  return { event, body: arrow < 0 ? undefined : rest.slice(arrow + 3) }
}

function parseYaml(lines: readonly string[]): unknown {
  try {
    return toJs(loadYaml(lines.join('\n'), 'log'))
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** A result as JSON on one line or many, or as the YAML callback prints it: `changed=false`, then indented lines. */
function parseBody([first = '', ...rest]: readonly string[]): JsonObject | undefined {
  const isJson = first.startsWith('{')
  const data = isJson ? parseJsonOrNothing([first, ...rest].join('\n')) : parseYaml(rest)
  if (!isJsonObject(data)) return undefined
  return !isJson && first.includes('changed=true') ? { ...data, changed: true } : data
}

const REPEATED = /^(?:_ansible|(?:invocation|diff|std(?:out|err)_lines|changed|failed|item|ansible_loop_var)$)/

/**
 * Gives an event the result that the log printed for it. Of a failure that is cut off, the message is saved.
 * Returns what it leaves out that may name a secret.
 */
export function attachBody(event: Draft, lines: readonly string[]): Json[] {
  const result = parseBody(lines)
  if (result?.changed === true) event.changed = true
  if (result && 'censored' in result) event.noLog = true
  else if (result && event.status !== 'skipped') {
    event.result = Object.fromEntries(Object.entries(result).filter(([name]) => !REPEATED.test(name)))
  } else if (event.status === 'failed') {
    const said = /"msg": "((?:[^"\\]|\\["\\nt]){1,2000})/.exec(lines.join('\n'))?.[1]
    if (said) event.result = { msg: (parseJsonOrNothing(`"${said}"`) as string | undefined) ?? said }
  }
  return [result?.invocation ?? null, result?.item ?? null]
}
