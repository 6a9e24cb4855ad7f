import { printable } from '../../../simulator/base/text'
import { recordedPhases, type RecordedPhase } from '../../../simulator/openshift/recorded-phases'
import { secondsOf, titleOf, type RecordedTask, type Recording, type ResultEvent } from '../../../simulator/recording'
import { dumpJson, fromJs, pyStr } from '../../../simulator/values'

/** What a run prints at one moment, and how long the wait before it is. */
export interface Cue {
  readonly text: string
  readonly seconds: number
  /** Undefined for the recap. */
  readonly task?: RecordedTask
}

/** For runs whose times are not known: about the pace of Ansible on a quick task. */
const UNTIMED = { task: 0.25, skipped: 0.05, retry: 1 }

const COLOURS = { ok: 32, changed: 33, skipping: 36, failed: 31, retry: 90 }
const CENSORED = {
  censored: "the output has been hidden due to the fact that 'no_log: true' was specified for this result",
}
const UNPRINTED = /^(_ansible_.*|failed|skipped|invocation|stdout_lines|stderr_lines)$/
const INCLUDES = /^include(_tasks|_role)?$/

const paint = (colour: keyof typeof COLOURS, text: string): string =>
  `\x1b[0;${COLOURS[colour]}m${printable(text)}\x1b[0m`
const banner = (text: string): string => `\n${printable(text)} ${'*'.repeat(Math.max(3, 79 - text.length))}\n`

function dump({ result, noLog }: ResultEvent, indent?: number): string {
  const hidden = (key: string): boolean => UNPRINTED.test(key) || (indent !== undefined && key === 'changed')
  const entries = Object.entries(result ?? (noLog ? CENSORED : {})).filter(([key]) => !hidden(key))
  return dumpJson(fromJs(Object.fromEntries(entries)), { sortKeys: true, indent })
}

function resultLine(task: RecordedTask, event: ResultEvent): string {
  const { host, status, changed, unreachable, result } = event
  const item = event.event === 'item' ? `(item=${pyStr(fromJs(event.item ?? null))})` : ''
  const label = `[${host}]${item && ` => ${item}`}`
  if (status === 'skipped') return paint('skipping', `skipping: ${label}`)
  if (status !== 'ok') {
    const head = item ? `failed: [${host}] ${item}` : `fatal: [${host}]: ${unreachable ? 'UNREACHABLE' : 'FAILED'}!`
    return paint('failed', `${head} => ${dump(event)}`)
  }
  const shown = result && /^(debug|assert)$/.test(task.action ?? '') ? ` => ${dump(event, 4)}` : ''
  return paint(changed ? 'changed' : 'ok', `${changed ? 'changed' : 'ok'}: ${label}${shown}`)
}

function resultLines(task: RecordedTask): string[] {
  return [...new Set([...task.results.keys(), ...task.items.keys()])].flatMap((host) => {
    const [result, items] = [task.results.get(host), task.items.get(host)]
    if (result?.status === 'ok' && INCLUDES.test(task.action ?? '')) return []
    const lines = (items ?? (result ? [result] : [])).map((event) => resultLine(task, event))
    return result?.status === 'ignored' ? [...lines, paint('skipping', '...ignoring')] : lines
  })
}

function recapLine({ tasks }: Recording, host: string): string {
  const results = tasks.flatMap(({ action, results }) => {
    const result = results.get(host)
    // Ansible does not count a role that it included.
    return result && !(action === 'include_role' && result.status === 'ok') ? result : []
  })
  const count = (test: (result: ResultEvent) => unknown): number => results.filter(test).length
  const counts = {
    ok: count(({ status }) => status === 'ok' || status === 'ignored'),
    changed: count(({ status, changed }) => changed && status !== 'failed'),
    unreachable: count(({ unreachable }) => unreachable),
    failed: count(({ status, unreachable }) => status === 'failed' && !unreachable),
    skipped: count(({ status }) => status === 'skipped'),
    rescued: count(({ status }) => status === 'rescued'),
    ignored: count(({ status }) => status === 'ignored'),
  }
  const colour = counts.failed + counts.unreachable > 0 ? 'failed' : counts.changed > 0 ? 'changed' : 'ok'
  const figures = Object.entries(counts).map(([name, amount]) => `${name}=${String(amount).padEnd(4)}`)
  return `${paint(colour, host.padEnd(26))} : ${figures.join(' ')}\n`
}

function statusBlock(phases: readonly RecordedPhase[]): string {
  const width = Math.max(...phases.map(({ title }) => title.length)) + 2
  const rows = phases.map(({ title, status, seconds, playbook }) => {
    const time =
      seconds === undefined ? '' : ` (${new Date(seconds * 1000).toISOString().slice(11, 19).replace(/^0/, '')})`
    if (status === 'complete') return `${paint('ok', `${title.padEnd(width)}: Complete${time}`)}\n`
    const restart = playbook ? `\tThis phase can be restarted by running: ${printable(playbook)}\n` : ''
    return `${paint('failed', `${title.padEnd(width)}: In Progress${time}`)}\n${restart}`
  })
  return phases.length > 0 ? `\n${banner('INSTALLER STATUS')}${rows.join('')}` : ''
}

function ending(recording: Recording): string {
  const { end, abort } = recording
  if (!end) return abort ? `${paint('failed', `ERROR! ${abort.message}`)}\n` : ''
  const recap = [...end.hosts].sort().map((host) => recapLine(recording, host))
  return banner('PLAY RECAP') + recap.join('') + statusBlock(recordedPhases(recording).list)
}

/** A run in the words of Ansible's default callback, from the task at `from` to the recap, or to that at `to`. */
export function* cuesOf(recording: Recording, from = 0, to = Infinity): Generator<Cue> {
  let play: string | undefined
  for (const task of recording.tasks.slice(from, to + 1)) {
    const { retries, results, handler, name } = task
    const heading = task.play === play ? '' : banner(`PLAY [${task.play}]`)
    play = task.play
    yield { task, seconds: 0, text: heading + banner(`${handler ? 'RUNNING HANDLER' : 'TASK'} [${titleOf(task)}]`) }

    const recorded = secondsOf(task)
    const share = recorded === undefined ? undefined : recorded / (retries.length + 1)
    for (const { left } of retries) {
      const text = `${paint('retry', `FAILED - RETRYING: ${name} (${left} retries left).`)}\n`
      yield { task, seconds: share ?? UNTIMED.retry, text }
    }
    const ran = [...results.values()].some(({ status }) => status !== 'skipped')
    const text = resultLines(task).map((line) => `${line}\n`)
    yield { task, seconds: share ?? (ran ? UNTIMED.task : UNTIMED.skipped), text: text.join('') }
  }
  if (to === Infinity) yield { seconds: 0, text: ending(recording) }
}
