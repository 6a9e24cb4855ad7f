import { relativeTo } from '../../../simulator/base/paths'
import { plural, printable, shorten, some } from '../../../simulator/base/text'
import type { Cause, Failure, Finding, Phase, Remark, Verdict } from '../../../simulator/explain/verdict'
import { toSimulatorPath } from '../../service/disk-files'
import type { Format } from '../format'

const MARKS: Readonly<Record<Phase['status'], string>> = {
  pass: 'ok',
  fail: 'FAIL',
  'at-risk': 'risk',
  unknown: '?',
  'not-reached': '..',
}
const MAX_MESSAGE_LINES = 12
const MAX_ASSUMPTIONS = 8

const indent = (lines: string[], by = 2): string[] => lines.map((line) => (line ? ' '.repeat(by) + line : line))

const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ['', title, ...indent(lines)] : [])

export const titleOf = (
  { phases }: { phases: readonly Pick<Phase, 'id' | 'title'>[] },
  id: string | null,
): string | undefined => phases.find((phase) => phase.id === id)?.title

export function headline(verdict: Verdict): string {
  const { outcome, failure } = verdict
  if (outcome === 'pass') return 'PASS: nothing known stops this install.'
  if (outcome === 'unknown') return 'UNKNOWN: Phasecast cannot tell how this run ends.'
  if (!failure) return 'AT RISK: no task is certain to fail, but the install very likely will.'
  const minutes = Math.round((failure.secondsIn ?? 0) / 60)
  return `FAIL: ${verdict.phases.find(({ status }) => status === 'fail')?.title ?? 'the run'} will fail${minutes > 0 ? `, about ${plural(minutes, 'minute')} in` : ''}.`
}

export const placeOf = ({ file, line }: Cause): string =>
  file ? `${relativeTo(toSimulatorPath('.'), file)}:${line}` : ''

export function describeCause(cause: Cause): string {
  const { name, kind, host, value } = cause
  const what = {
    variable: value === undefined ? name : `${name}=${value}`,
    'missing-variable': `${name} is not set${host ? ` for ${host}` : ''}${value ? ` (its default is ${value})` : ''}`,
    group: `the hosts of [${name}]`,
    'missing-group': `there is no [${name}] group`,
    fact: `${name}${value ? ` is ${value}` : ''}${host ? ` on ${host}` : ''}`,
    site: value ? `${name} is ${value}` : name === 'inventory' ? 'a misread line' : `the site's list of ${name}`,
  }[kind]
  return [placeOf(cause), shorten(what, 140)].filter(Boolean).join('  ')
}

/** The likeliest cause as its line stands in the file, marked. */
function markedLine(cause: Cause | undefined): string[] {
  if (!cause?.source) return cause ? [describeCause(cause)] : []
  const { text, start, length } = cause.source
  const gutter = `${cause.line} | `
  const said = cause.kind === 'variable' ? placeOf(cause) : describeCause(cause)
  return [said, gutter + text, ' '.repeat(gutter.length + start) + '^'.repeat(length)]
}

function failureLines({ task, path, hosts, message, causes, restart, fixes }: Failure): string[] {
  const lines = message.trim().split('\n')
  return [
    '',
    ...indent([
      ...(task ? [`Task   ${task}`] : []),
      ...(path ? [`At     ${path}`] : []),
      ...(hosts.length > 0 ? [`Hosts  ${some(hosts)}`] : []),
      '',
      ...lines.slice(0, MAX_MESSAGE_LINES),
      ...(lines.length > MAX_MESSAGE_LINES ? ['… (--json has the rest)'] : []),
    ]),
    ...section('Likeliest cause', markedLine(causes[0])),
    ...section('Also involved', causes.slice(1, 3).map(describeCause)),
    ...section(
      'To fix it (phasecast fix checks and applies these)',
      fixes.map(({ title }) => title),
    ),
    ...section('Then restart with', restart ? [restart] : []),
  ]
}

function laterLines(verdict: Verdict, { phase, task, message, causes: [cause] }: Failure): string[] {
  const first = shorten(message.trim().split('\n')[0] ?? '', 160)
  return [`${titleOf(verdict, phase) ?? task}: ${first}`, ...indent(cause ? [describeCause(cause)] : [])]
}

function findingLines(
  verdict: Verdict,
  { key, severity, phase, message, causes: [cause], advice, fixes }: Finding,
): string[] {
  const where = [titleOf(verdict, phase), cause && placeOf(cause)].filter(Boolean).join(', ')
  const remedy = advice ?? fixes[0]?.title
  return [`${severity} ${key}${where ? ` (${where})` : ''}`, ...indent([message, ...(remedy ? [remedy] : [])])]
}

const remarkLine = ({ text, path }: Remark): string => `- ${text}${path ? ` (${path})` : ''}`

function assumptionLines({ assumptions }: Verdict): string[] {
  const more = assumptions.length - MAX_ASSUMPTIONS
  return [
    ...assumptions.slice(0, MAX_ASSUMPTIONS).map(({ text }) => `- ${text}`),
    ...(more > 0 ? [`- and ${more} more, which --json lists`] : []),
  ]
}

export const format: Format = (verdict) => {
  const { failure, laterFailures, findings, phases, unsupported, tree } = verdict
  const shown = findings.filter(({ severity, silenced }) => severity !== 'info' && silenced === undefined)
  const lines = [
    headline(verdict),
    ...(failure ? failureLines(failure) : []),
    ...section(
      'Would fail after that',
      laterFailures.flatMap((later) => laterLines(verdict, later)),
    ),
    ...section('Cannot be simulated', unsupported.map(remarkLine)),
    ...section(
      'Findings',
      shown.flatMap((finding) => findingLines(verdict, finding)),
    ),
    ...section(
      'Silenced',
      findings.flatMap(({ key, silenced }) => (silenced === undefined ? [] : [`${key}: ${silenced}`])),
    ),
    ...section(
      'Phases',
      phases.map(({ status, title }) => `${MARKS[status].padEnd(5)}${title}`),
    ),
    ...section('Assumes', assumptionLines(verdict)),
    '',
    `${plural(verdict.hostCount, 'host')}, ${plural(verdict.resultCount, 'task result')}, ${tree.release ? `release ${tree.release}, ` : ''}Ansible ${verdict.ansibleVersion}`,
  ]
  return printable(lines.join('\n'))
}
