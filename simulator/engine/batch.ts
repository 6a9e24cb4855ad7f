import { AnsibleError } from '../base/errors'
import type { Context, Play, Task } from '../playbook'
import { pyStr } from '../values'
import type { Value } from '../values/value'
import { needsTemplating } from './definitions'
import { Collector } from './evaluation'
import { Notifications } from './handlers'
import type { Host } from './host'
import type { PlayRun } from './run'
import { Scope } from './scope'
import type { RunState } from './state'
import type { PlayVariables } from './task-variables'

/** A play running on one batch of its hosts: all of them, unless it has `serial`. */
export class Batch {
  readonly notifications: Notifications
  /** A failure has ended the play for every host, and the playbook with it. */
  broken = false
  private readonly failedBefore: number

  constructor(
    readonly state: RunState,
    readonly play: Play,
    readonly run: PlayRun,
    readonly variables: PlayVariables,
    readonly hosts: readonly Host[],
    /** Loads the `vars_files` whose names depend on a host's variables. */
    readonly refreshVarsFiles: ((host: Host) => void) | undefined,
  ) {
    const mustExist = state.tree.config.flag('error_on_missing_handler', true)
    this.notifications = new Notifications(
      play.compiler.handlers,
      (text, { context }) => this.label(text, context),
      mustExist,
    )
    this.failedBefore = this.failedCount
    this.publishHosts()
  }

  get newlyFailed(): number {
    return this.failedCount - this.failedBefore
  }

  scope(task: Task, host: Host): Scope {
    this.refreshVarsFiles?.(host)
    return new Scope(this.state, host, this.variables.at(task.context.surroundings), task)
  }

  /** Templates a name or a tag. Ansible shows one that it cannot template as it is written. */
  label(text: Value, context: Context, host?: Host): string {
    return pyStr(this.leniently(text, context, host))
  }

  leniently(value: Value, { surroundings }: Context, host?: Host): Value {
    if (!needsTemplating(value)) return value
    this.state.collector = new Collector()
    try {
      return new Scope(this.state, host, this.variables.at(surroundings)).template(value)
    } catch (error) {
      if (error instanceof AnsibleError) return value
      throw error
    }
  }

  /** Brings the magic variables that list the play's hosts up to date. */
  publishHosts(): void {
    const { state } = this
    const left = (names: readonly string[]): string[] => names.filter((name) => state.host(name).active)
    const batch = left(this.hosts.map(({ name }) => name))
    state.setMagic(state.playMagic, {
      ansible_play_hosts: left(this.run.hosts),
      ansible_play_batch: batch,
      play_hosts: batch,
    })
  }

  private get failedCount(): number {
    return this.hosts.filter((host) => host.failing || host.unreachable).length
  }
}
