import { InputError } from '../../base/errors'
import { Framing } from '../../recording/log/framing'
import { findUnknown, toJs } from '../../values'
import { loadYaml } from '../../yaml'

/** One host's result in what Ansible printed. */
export interface Printed {
  readonly host: string
  readonly status: 'ok' | 'unreachable' | 'failed'
  /** Undefined where it is cut off. */
  readonly result?: unknown
}

// web1 | SUCCESS => {
// web1 | success >> {
// web1 | UNREACHABLE!: Failed to connect to the host via ssh
const AD_HOC = /^\s*(\S+) \| (success|changed|unreachable|failed)\b!?:? ?(?:=>|>>)? ?(.*)$/i
// ok: [web1] => {
// fatal: [web1]: UNREACHABLE! => {"changed": false, ...
const IN_A_PLAY = /^\s*(?:ok|changed|fatal): \[([^\]\s]+)[^\]]*\](?:: (UNREACHABLE|FAILED)!)? => ?(.*)$/

/** JSON or YAML as plain data. Undefined where it is neither. */
export function plainData(text: string): unknown {
  try {
    if (/^\s*\{/.test(text)) return JSON.parse(text)
    const value = loadYaml(text, 'facts')
    return value === undefined || findUnknown(value) ? undefined : toJs(value)
  } catch (error) {
    if (error instanceof InputError || error instanceof SyntaxError) return undefined
    throw error
  }
}

/** The lines after a result's first: up to the brace that closes it or, for the YAML callback, the indented ones. */
function bodyOf(head: string, rest: string, following: readonly string[]): string {
  if (rest !== '' && rest !== '{') return rest
  const margin = head.search(/\S/)
  const end = following.findIndex(
    (line) => line.trim() !== '' && line.search(/\S/) <= margin && !/^\s*\[.*WARNING\]/.test(line),
  )
  const lines = following.slice(0, end < 0 ? undefined : end).filter((line) => !/^\s*\[.*WARNING\]/.test(line))
  return rest === '{' ? `{${lines.join('\n')}${following[end]?.trim().startsWith('}') ? '}' : ''}` : lines.join('\n')
}

/** The results in the output of `ansible` or `ansible-playbook`, as a terminal or `log_path` has it. */
export function printedResults(text: string): Printed[] {
  const framing = new Framing()
  const lines = text.split(/\r*\n/).flatMap((line) => framing.strip(line, false)?.trimEnd() ?? [])
  const heads = lines.flatMap((line, index) => {
    const found = AD_HOC.exec(line) ?? IN_A_PLAY.exec(line)
    return found ? [{ index, found }] : []
  })
  return heads.map(({ index, found: [head, host = '', word = '', rest = ''] }, place): Printed => {
    if (/unreachable/i.test(word)) return { host, status: 'unreachable' }
    if (/failed/i.test(word)) return { host, status: 'failed' }
    return {
      host,
      status: 'ok',
      result: plainData(bodyOf(head, rest, lines.slice(index + 1, heads[place + 1]?.index))),
    }
  })
}
