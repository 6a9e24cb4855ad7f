import { compileRegex, expandMatch, regexSubstitute } from '../../values'
import { ModuleFailure, type Arguments } from '../arguments'
import type { Module, ModuleResult } from '../model'
import type { HostTask } from '../task'
import { editFile, linesOf, withEnding, type IfMissing } from './edit'

const bare = (line: string): string => line.replace(/[\r\n]+$/, '')

function ifMissing(args: Arguments): IfMissing {
  if (args.choice('state', ['absent', 'present']) === 'absent') return 'leave'
  return args.flag('create') ? 'create' : 'fail'
}

/** The last line that passes or, with `firstmatch`, the first. */
const findLine = (args: Arguments, lines: readonly string[], test: (line: string) => boolean): number =>
  args.flag('firstmatch') ? lines.findIndex(test) : lines.findLastIndex(test)

/** Inserts where `insertafter` or `insertbefore` says, and at the end where it matches nothing. */
function insert(args: Arguments, lines: string[], added: readonly string[]): void {
  const [after, before] = [args.text('insertafter'), args.text('insertbefore')]
  const anchor = after === 'EOF' ? undefined : (after ?? before)
  const found = anchor === undefined ? -1 : findLine(args, lines, (line) => compileRegex(anchor).test(line))
  const place = anchor === 'BOF' ? 0 : found < 0 ? lines.length : found + (after === undefined ? 0 : 1)
  if (place > 0) lines[place - 1] = withEnding(lines[place - 1] ?? '')
  lines.splice(place, 0, ...added)
}

function lineinfile(task: HostTask): ModuleResult {
  const { args } = task
  const missing = ifMissing(args)
  const hasPattern = args.raw('regexp', 'regex', 'search_string') !== undefined
  if (args.raw('line', 'value') === undefined && (missing !== 'leave' || !hasPattern)) {
    const wanted = missing === 'leave' ? 'one of line or regexp is required with state=absent' : undefined
    throw new ModuleFailure(wanted ?? 'line is required with state=present')
  }
  if (args.flag('backrefs') && !hasPattern) throw new ModuleFailure('regexp is required with backrefs=true')

  return editFile(task, missing, (text) => {
    const [line = '', source, literal] = [
      args.text('line', 'value'),
      args.text('regexp', 'regex'),
      args.text('search_string'),
    ]
    const regex = source === undefined ? undefined : compileRegex(source)
    const isLine = (old: string): boolean => bare(old) === line
    const matches = (old: string): boolean =>
      regex?.test(old) ?? (literal === undefined ? isLine(old) : old.includes(literal))
    const lines = linesOf(text)
    if (missing === 'leave') return lines.filter((old) => !matches(old)).join('')

    const matched = findLine(args, lines, matches)
    if (args.flag('backrefs')) {
      const match = regex?.exec(lines[matched] ?? '')
      if (matched >= 0 && match) lines[matched] = withEnding(expandMatch(match, line))
    } else if (matched >= 0) lines[matched] = withEnding(line)
    else if (!lines.some(isLine)) insert(args, lines, [`${line}\n`])
    return lines.join('')
  })
}

function blockinfile(task: HostTask): ModuleResult {
  const { args } = task
  const missing = ifMissing(args)
  return editFile(task, missing, (text) => {
    const marker = args.text('marker') ?? '# {mark} ANSIBLE MANAGED BLOCK'
    const begin = marker.replaceAll('{mark}', args.text('marker_begin') ?? 'BEGIN')
    const end = marker.replaceAll('{mark}', args.text('marker_end') ?? 'END')
    const block = missing === 'leave' ? '' : (args.text('block', 'content') ?? '')
    const added = block === '' ? [] : [begin, ...linesOf(block), end].map(withEnding)
    const lines = linesOf(text)
    const [first = -1, last = -1] = [begin, end].map((mark) => lines.findLastIndex((line) => bare(line) === mark))
    if (first >= 0 && last >= 0) lines.splice(Math.min(first, last), Math.abs(last - first) + 1, ...added)
    else if (added.length > 0) insert(args, lines, added)
    return lines.join('')
  })
}

function replace(task: HostTask): ModuleResult {
  const { args } = task
  if (args.raw('regexp') === undefined) throw new ModuleFailure('missing required arguments: regexp')
  return editFile(task, 'fail', (text) => {
    const [after, before] = [args.text('after'), args.text('before')]
    const bounds = `${after ?? ''}(?P<part>.*${after && before ? '?' : ''})${before ?? ''}`
    const part = after || before ? compileRegex(bounds, 's').exec(text)?.groups?.part : text
    if (part === undefined) return text
    const replaced = regexSubstitute(args.required('regexp'), args.text('replace') ?? '', part, { flags: 'm' }).text
    return text.replace(part, () => replaced)
  })
}

export const LINE_MODULES: Readonly<Record<string, Module>> = { lineinfile, blockinfile, replace }
