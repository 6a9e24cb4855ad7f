import { isJsonObject, summarize, type RecordedTask, type Recording, type Summary } from '../recording'

/** A checkpoint as a real run passed it. */
export interface RecordedPhase {
  /** The checkpoint's key after `installer_phase_`. For a log it is worked out from the title. */
  readonly id: string
  title: string
  /** As the checkpoint names it. */
  playbook?: string
  /** `complete` only where no host failed in it, whatever the checkpoint says. */
  status: 'complete' | 'failed' | 'interrupted' | 'unfinished'
  failedHosts: string[]
  /** Seconds from the start of the run. */
  start?: number
  seconds?: number
}

export interface RecordedPhases {
  readonly list: readonly RecordedPhase[]
  /** The phase in which the run first failed, or in which it stopped. Undefined where that is outside any. */
  readonly stoppedIn?: RecordedPhase
  of(task: RecordedTask): RecordedPhase | undefined
}

interface Mark {
  readonly id: string
  readonly title?: string
  readonly playbook?: string
  readonly complete: boolean
  readonly seconds?: number
}

const PREFIX = 'installer_phase_'
// Set Web Tier install 'In Progress'
const MARKING_TASK = /^(?:Set )?(.+) '(In Progress|Complete)'$/
// Web Tier Install  : In Progress (0:02:03)
const STATUS_ROW = /^(\S.*?) +: (In Progress|Complete)(?: \((\d+):(\d\d):(\d\d)\))?/
const RESTART_ROW = /can be restarted by running: (\S+)/

/** The checkpoints whose keys do not follow from their titles. */
const IDS: Readonly<Record<string, string>> = {
  initialization: 'initialize',
  health_check: 'health',
  node_bootstrap_preparation: 'node_bootstrap',
  load_balancer: 'loadbalancer',
  service_catalog: 'servicecatalog',
  auto_heal: 'autoheal',
  cluster_auto_scaler: 'cluster_autoscaler',
}

/** For a paste that holds no checkpoint: the roles that run in one phase only. */
const PHASE_OF_ROLE: readonly (readonly [RegExp, string])[] = [
  [/^openshift_(control_plane|master|ca|master_certificates)$/, 'Master Install'],
  [/^etcd$/, 'etcd Install'],
  [/^openshift_manage_node$/, 'Node Join'],
  [/^openshift_storage_glusterfs$/, 'GlusterFS Install'],
  [/^openshift_hosted$/, 'Hosted Install'],
  [/^openshift_cluster_monitoring_operator$/, 'Cluster Monitoring Operator'],
  [/^openshift_web_console$/, 'Web Console Install'],
  [/^openshift_console$/, 'Console Install'],
  [/^openshift_metrics$/, 'Metrics Install'],
  [/^openshift_logging/, 'Logging Install'],
  [/^(openshift_service_catalog|(ansible|template)_service_broker)$/, 'Service Catalog Install'],
]

function idOf(title: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? []
  const name = words.filter((word) => word !== 'install').join('_')
  return Object.hasOwn(IDS, name) ? (IDS[name] ?? name) : name
}

/** `set_stats` shows in its result or, in a log that has no results, in its task's name. */
function marksOf(task: RecordedTask): Mark[] {
  if (task.action !== undefined && task.action !== 'set_stats') return []
  const ran = [...task.results.values()].find(({ status }) => status === 'ok')
  const stats = ran?.result?.ansible_stats
  if (isJsonObject(stats) && isJsonObject(stats.data)) {
    return Object.entries(stats.data).flatMap(([key, value]) => {
      // Release 3.7 sets the status alone.
      const { status, title, playbook } = isJsonObject(value) ? value : { status: value, title: null, playbook: null }
      if (!key.startsWith(PREFIX) || typeof status !== 'string') return []
      const text = (field: unknown): string | undefined => (typeof field === 'string' ? field : undefined)
      return {
        id: key.slice(PREFIX.length),
        title: text(title),
        playbook: text(playbook),
        complete: status === 'Complete',
      }
    })
  }
  const [, title, status] = (ran && MARKING_TASK.exec(task.name)) ?? []
  return title ? [{ id: idOf(title), complete: status === 'Complete' }] : []
}

function statusBlock({ reports }: Recording): Mark[] {
  const lines = reports.find(({ title }) => title === 'INSTALLER STATUS')?.lines ?? []
  return lines.flatMap((line, at) => {
    const [, title, status, hours, minutes, seconds] = STATUS_ROW.exec(line) ?? []
    if (!title) return []
    return {
      id: idOf(title),
      title,
      playbook: RESTART_ROW.exec(lines[at + 1] ?? '')?.[1],
      complete: status === 'Complete',
      seconds: hours === undefined ? undefined : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds),
    }
  })
}

function titleFor(id: string, task?: RecordedTask): string {
  const written = (task && MARKING_TASK.exec(task.name)?.[1]?.replace(/^install /, '')) ?? id
  return written.replace(/\b(?!etcd)[a-z]/g, (letter) => letter.toUpperCase())
}

/** The phases of a recorded run, also of one that is still going. */
export function recordedPhases(recording: Recording, summary: Summary = summarize(recording)): RecordedPhases {
  const phases = new Map<string, RecordedPhase>()
  const byTask = new Map<RecordedTask, RecordedPhase>()
  const apply = (mark: Mark, task?: RecordedTask): RecordedPhase => {
    const { id, title, playbook, complete, seconds } = mark
    const phase = phases.get(id) ?? {
      id,
      title: titleFor(id, task),
      status: 'unfinished',
      failedHosts: [],
      start: task?.t,
    }
    phases.set(id, phase)
    phase.title = title ?? phase.title
    phase.playbook ??= playbook
    phase.seconds ??= seconds
    phase.status = complete ? 'complete' : 'unfinished'
    return phase
  }

  let open: RecordedPhase[] = []
  for (const task of recording.tasks) {
    const marks = marksOf(task)
    for (const mark of marks) if (!mark.complete) open.push(apply(mark, task))
    const phase = open.at(-1)
    if (phase) byTask.set(task, phase)
    if (phase && task.t !== undefined) phase.seconds = (phase.seconds ?? 0) + (task.until ?? task.t) - task.t
    for (const mark of marks) if (mark.complete) open = open.filter((other) => other !== apply(mark, task))
  }
  const block = statusBlock(recording).map((mark) => apply(mark))

  const last = summary.failures[0]?.task ?? summary.current
  if (last && byTask.size === 0) {
    const title = PHASE_OF_ROLE.find(([role]) => role.test(last.role ?? ''))?.[1]
    const guessed = block.length === 0 && recording.start.source === 'log' && title
    const phase = guessed
      ? apply({ id: idOf(title), title, complete: false })
      : block.findLast(({ status }) => status !== 'complete')
    if (phase) for (const task of [last, ...summary.failures.map((failure) => failure.task)]) byTask.set(task, phase)
  }

  for (const { task, host } of summary.failures) byTask.get(task)?.failedHosts.push(host)
  const list = [...phases.values()]
  for (const phase of list) {
    if (phase.failedHosts.length > 0) phase.status = 'failed'
    else if (phase.status === 'unfinished' && summary.outcome !== 'complete') phase.status = summary.outcome
  }
  return { list, stoppedIn: list.find(({ status }) => status !== 'complete'), of: (task) => byTask.get(task) }
}
