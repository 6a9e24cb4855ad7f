import { maskMisplaced } from '../../base/secrets'
import type { RecordingEvent } from '../format'
import { MAX_EVENTS, tooManyEvents } from '../recording'
import { secretsIn } from '../redact'
import { Framing } from './framing'
import { detached, rememberLines } from './line-memory'
import { LoggedRun } from './logged-run'
import { attachBody, readResultLine, type Draft, type ResultLine } from './result-line'

const BANNER_OR_RESULT = /^(?:ok:|sk|ch|fa|TA|PL|RU)/
// PLAY [Set up the web tier] ***
// TASK [web : Start] ***
// RUNNING HANDLER [web : Reload] ***
const BANNER = /^(PLAY|TASK|RUNNING HANDLER) \[(.*)\](?: \**\s*)?$/
// PLAY RECAP ***
// TIMING REPORT ***
const HEADING = /^([A-Z]{4,}(?: [A-Z]{2,})+) \*{3,}/
// web1  : ok=4  changed=1  unreachable=0  failed=1
const RECAP = /^(\S+) +: ok=\d+ +changed=\d+ +unreachable=(\d+) +failed=(\d+)/
// FAILED - RETRYING: [web1]: Wait for the port (3 retries left).
const RETRY = /^FAILED - RETRYING: (?:\[([^\s\]]+)[^\]]*\]: )?.*\((\d{1,9}) retries left\)/
// included: /srv/site/tasks/web.yml for web1, web2 => (item=a)
const INCLUDED = /^included: .*? for ([^\s,]+(?:, [^\s,]+)*)/
// Tuesday 06 May 2031  07:08:09 +0000 (0:00:01.250)       0:02:03.500 ***
const PROFILE = /\(\d+:\d\d:\d\d\.\d+\) +(\d{1,6}):(\d\d):(\d\d\.\d{1,6}) \*/
// ansible-playbook 2.9.13
// ansible-playbook [core 2.14.18]
const VERSION = /^ansible-playbook (?:\[core )?(\d+\.\d+\.\d+)/
const REPORT_ROW = /^(?:\s+\S|\S.{0,100}? +: )/
const MAX_REPORT_LINES = 500

/** Reads what ansible-playbook prints, or writes to `log_path`, a line at a time. */
export class LogParser {
  /** Those in the parts of results that are not kept, such as a module's arguments. */
  readonly secrets = new Set<string>()
  private readonly runs: LoggedRun[] = []
  /** Runs that share a `log_path` at the same time are told apart by their processes. */
  private readonly byProcess = new Map<string, LoggedRun>()
  private readonly framing = new Framing()
  private readonly parse = rememberLines((line) => readResultLine(line) ?? BANNER.exec(line))
  private process = ''
  private run: LoggedRun | undefined
  private body: { readonly event: Draft; readonly lines: string[] } | undefined
  private eventCount = 0

  constructor(private readonly file: string) {}

  add(raw: string): void {
    const line = this.framing.strip(raw, this.body !== undefined)
    if (line === undefined || (this.body && this.continueBody(line)) || line === '') return
    if (this.framing.process !== this.process) this.run = this.byProcess.get((this.process = this.framing.process))
    const parsed = BANNER_OR_RESULT.test(line) ? this.parse(line) : undefined
    if (Array.isArray(parsed)) this.banner(parsed[1] ?? '', parsed[2] ?? '')
    else if (parsed) this.result(parsed)
    else if (this.run?.over) this.afterTheEnd(this.run, line)
    else this.other(line)
  }

  /** The events of each run. */
  finish(): RecordingEvent[][] {
    this.closeBody()
    const runs = this.runs.some((run) => run.substantial) ? this.runs.filter((run) => run.substantial) : this.runs
    return runs.map((run) => run.finish())
  }

  /** The run that is going on, or a new one. */
  private open(): LoggedRun {
    if (++this.eventCount > MAX_EVENTS) throw tooManyEvents(this.file)
    if (this.run && !this.run.over) return this.run
    const run = new LoggedRun()
    this.runs.push(run)
    this.byProcess.set(this.process, run)
    return (this.run = run)
  }

  private banner(kind: string, title: string): void {
    const run = this.open()
    if (kind === 'PLAY') run.beginPlay(title, run.since(this.framing.time))
    else run.beginTask(title, kind !== 'TASK', run.since(this.framing.time))
  }

  private result({ event: kind, host, status, changed, unreachable, delegated, item, body }: ResultLine): void {
    const run = this.open()
    const t = run.since(this.framing.time)
    // A paste may begin below its task's banner.
    if (!run.task) run.beginTask('', false, t)
    const event: Draft = {
      event: kind,
      t,
      task: run.task?.id ?? 0,
      host,
      status,
      changed,
      unreachable,
      delegated,
      item,
    }
    run.addResult(event)
    if (body === undefined) return
    this.body = { event, lines: [body] }
    if (body.startsWith('{') && body.trimEnd() !== '{') this.closeBody()
  }

  private continueBody(line: string): boolean {
    const closes = line.startsWith('}')
    const belongs = closes || line === '' || line.startsWith(' ')
    // Up to Ansible 2.8 a warning begins with a space.
    if (belongs && !line.startsWith(' [')) this.body?.lines.push(line)
    else return this.closeBody()
    if (closes) this.closeBody()
    return true
  }

  private closeBody(): false {
    const dropped = this.body && attachBody(this.body.event, this.body.lines)
    if (dropped) for (const secret of secretsIn(dropped)) this.secrets.add(secret)
    this.body = undefined
    return false
  }

  private other(line: string): void {
    const { run } = this
    const task = run?.task
    let match
    if (task && isProfile(line)) task.t ??= elapsed(line)
    else if (task && (match = RETRY.exec(line))) {
      const t = run.since(this.framing.time)
      this.open().events.push({
        event: 'retry',
        t,
        task: task.id,
        host: match[1] && detached(match[1]),
        left: Number(match[2]),
      })
    } else if (task && (match = INCLUDED.exec(line))) {
      for (const host of detached(match[1] ?? '').split(', '))
        this.open().addResult({ event: 'item', task: task.id, host, status: 'ok' })
    } else if (line.startsWith('...ignoring')) run?.ignoreFailure()
    else if (task && line.startsWith('task path: ')) task.path = detached(line.slice('task path: '.length))
    else if ((match = HEADING.exec(line))) this.heading(match[1] ?? '')
    else this.runLine(line)
  }

  /** Lines about the run as a whole. */
  private runLine(line: string): void {
    const version = VERSION.exec(line)?.[1]
    const playbook = /^PLAYBOOK: (\S+)/.exec(line)?.[1]
    if (version && this.run?.substantial) this.run.over = true
    if (version) this.open().start.ansible = version
    else if (playbook) this.open().start.playbook = playbook
    else if (line.includes('[ERROR]: User interrupted execution')) {
      this.run?.abort('Interrupted with Ctrl-C.', true, this.run.since(this.framing.time))
    } else if (line.startsWith('ERROR! ')) {
      const run = this.open()
      run.abort(line.slice('ERROR! '.length), false, run.since(this.framing.time))
    }
  }

  private heading(title: string): void {
    if (title === 'NO MORE HOSTS LEFT' || title === 'DRY RUN') return
    // Ansible may print a recap after an error, and a report follows the recap.
    const ended = this.run?.over && (title !== 'PLAY RECAP' || !this.run.end) ? this.run : undefined
    const run = ended ?? this.open()
    if (title === 'PLAY RECAP') run.beginRecap(run.since(this.framing.time))
    else if (run.over || !run.substantial) run.beginReport(title)
  }

  private afterTheEnd(run: LoggedRun, line: string): void {
    let match
    if (run.end && (match = RECAP.exec(line))) {
      const [, name = '', unreachable, failed] = match
      const host = maskMisplaced(name)
      run.end.hosts.push(host)
      if (unreachable !== '0' || failed !== '0') run.end.failedHosts.push(host)
    } else if ((match = HEADING.exec(line))) this.heading(match[1] ?? '')
    else if (run.report && run.report.lines.length < MAX_REPORT_LINES && REPORT_ROW.test(line))
      run.report.lines.push(line)
    else {
      run.report = undefined
      if (run.end && isProfile(line)) run.end.t ??= elapsed(line)
      else this.runLine(line)
    }
  }
}

const isProfile = (line: string): boolean => line.length < 2000 && PROFILE.test(line)

function elapsed(line: string): number {
  const [, hours, minutes, seconds] = PROFILE.exec(line) ?? []
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)
}
