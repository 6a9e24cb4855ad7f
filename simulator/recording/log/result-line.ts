import { InputError } from '../../base/errors'
import { maskMisplaced } from '../../base/secrets'
import { toJs } from '../../values'
import { loadYaml } from '../../yaml'
import { isJsonObject, type Json, type JsonObject, type ResultEvent } from '../format'
import { parseJsonOrNothing } from '../parse-event'
import { detached } from './line-memory'

export type Writable<T> = { -readonly [Field in keyof T]: T[Field] }
export type Draft = Writable<ResultEvent>

export interface ResultLine extends Omit<ResultEvent, 'task' | 't'> {
  /** The start of the result that it prints, if it prints one. */
  readonly body?: string
}

// ok: [web1]
// changed: [web1 -> localhost] => (item=a.conf) => {"changed": true}
// skipping: [web1] => (item=b.conf)
// failed: [web1] (item=c.conf) => {"msg": "no such file"}
// fatal: [web1]: FAILED! => changed=false
// fatal: [web2]: UNREACHABLE! => {
const RESULT = /^(ok|changed|skipping|failed|fatal): \[([^\s\]]+)( -> [^\]]*)?\]/
const ITEM = /^(?: =>)? \(item=/
const ITEM_END = /\) {1,2}=>(?: (?=\{|changed=|$)|$)/

export function readResultLine(line: string): ResultLine | undefined {
  const [lead, word, host = '', delegate] = RESULT.exec(line) ?? []
  if (lead === undefined) return undefined
  const rest = line.slice(lead.length)
  const item = ITEM.exec(rest)
  const end = item ? ITEM_END.exec(rest) : /=> ?/.exec(rest)
  return {
    event: item ? 'item' : 'result',
    host: detached(maskMisplaced(host)),
    status: word === 'skipping' ? 'skipped' : word === 'failed' || word === 'fatal' ? 'failed' : 'ok',
    changed: word === 'changed' || undefined,
    unreachable: rest.startsWith(': UNREACHABLE!') || undefined,
    delegated: delegate !== undefined || undefined,
    item: item
      ? detached(
          rest.slice(item[0].length, end?.index ?? (rest.trimEnd().endsWith(')') ? rest.lastIndexOf(')') : undefined)),
        )
      : undefined,
    body: end ? rest.slice(end.index + end[0].length) : undefined,
  }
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
