import { plural, some } from '../../../simulator/base/text'
import type { Cause, Failure, Finding, Remark, Verdict } from '../../../simulator/explain/verdict'
import { describeCause, titleOf } from '../formats/text'
import { aside, code, list, mark, markup, section, table, type Content, type Tone } from './markup'

const STATUSES: Readonly<Record<Tone, string>> = {
  pass: 'Should pass',
  fail: 'Will fail',
  'at-risk': 'At risk',
  unknown: 'Cannot tell',
  'not-reached': 'Not reached',
}
const SEVERITIES: Readonly<Record<Finding['severity'], readonly [Tone, string]>> = {
  error: ['fail', 'Error'],
  warning: ['at-risk', 'Warning'],
  info: ['not-reached', 'Note'],
}

/** A reader has no use for the folders of the machine that made the report. */
const causeLine = (cause: Cause): string =>
  describeCause({ ...cause, file: cause.file?.replace(/^.*?((?:(?:group|host)_vars\/.*)|[^/]*)$/, '$1') })

function markedSource({ source }: Cause): Content {
  if (!source) return undefined
  const { text, start, length } = source
  return markup`<pre>${text.slice(0, start)}<mark>${text.slice(start, start + length)}</mark>${text.slice(start + length)}</pre>`
}

function failureBlock(
  verdict: Verdict,
  { phase, task, path, hosts, message, causes, fixes, restart }: Failure,
): Content {
  const [likeliest] = causes
  const rows: [string, Content][] = [
    ['Phase', titleOf(verdict, phase)],
    ['Task', (task ?? path) && [task, aside(code(path))]],
    ['Hosts', some(hosts, 12)],
    ['Message', markup`<pre>${message.trim()}</pre>`],
    ['Likeliest cause', likeliest && [code(causeLine(likeliest)), markedSource(likeliest)]],
    ['Also involved', list(causes.slice(1, 3).map((cause) => code(causeLine(cause))))],
    ['To fix it', list(fixes.map(({ title }) => title))],
    ['Restart with', code(restart)],
  ]
  return markup`<dl>${rows.map(([term, value]) => value && markup`<dt>${term}</dt><dd>${value}</dd>\n`)}</dl>\n`
}

export function failureSections(verdict: Verdict): Content {
  const { failure, laterFailures, risks, unsupported } = verdict
  const riskRows = risks.map(({ phase, task, hosts, message, changed }) => [
    titleOf(verdict, phase),
    [task, aside(some(hosts))],
    [message, aside(changed.length > 0 && `Changed since: ${some(changed)}`)],
  ])
  return [
    failure && section('What fails', failureBlock(verdict, failure)),
    laterFailures.length > 0 &&
      section(
        'What would fail after that',
        laterFailures.map((later) => failureBlock(verdict, later)),
      ),
    risks.length > 0 && section('Failures that may recur', table(['Phase', 'Task', 'What happened'], riskRows)),
    unsupported.length > 0 && section('What cannot be simulated', remarks(unsupported)),
  ]
}

export function phaseSection({ phases }: Verdict): Content {
  const timed = phases.some(({ seconds }) => seconds !== undefined)
  const duration = (seconds?: number): Content =>
    seconds !== undefined &&
    (seconds < 90 ? plural(Math.round(seconds), 'second') : plural(Math.round(seconds / 60), 'minute'))
  const rows = phases.map(({ title, status, seconds, playbook }) => [
    title,
    mark(status, STATUSES[status]),
    ...(timed ? [duration(seconds)] : []),
    code(playbook),
  ])
  return section(
    'Phases',
    table(['Phase', 'Predicted', ...(timed ? ['Recorded time'] : []), 'Playbook'], rows) || 'None.',
  )
}

export function findingSection(verdict: Verdict): Content {
  const rows = verdict.findings.map(
    ({ id, severity, phase, message, seen, wanted, advice, causes: [cause], silenced }) => [
      silenced === undefined ? mark(...SEVERITIES[severity]) : mark('not-reached', 'Silenced'),
      [
        message,
        aside(seen && `Seen: ${seen}`),
        aside(wanted && `Wanted: ${wanted}`),
        aside(silenced === undefined ? advice : `Silenced because: ${silenced}`),
        aside(cause && code(causeLine(cause))),
      ],
      [titleOf(verdict, phase), aside(id)],
    ],
  )
  return section('Findings', table(['Severity', 'Finding', 'Phase'], rows) || 'None.')
}

const remarks = (items: readonly Remark[]): Content =>
  list(items.map(({ text, path }) => [text, path && markup` <code class="muted">${path}</code>`]))

export const assumptionSection = ({ assumptions }: Verdict): Content =>
  section('Assumptions', remarks(assumptions) || 'None.')
