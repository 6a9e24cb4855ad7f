import { asList, type Block, type Entry, type RoleTasks, type Task } from '../playbook'
import { pyStr, toBoolean } from '../values'
import type { Batch } from './batch'
import { isInclude } from './execution'
import type { Host } from './host'
import { gatherInclusions, type Inclusion } from './includes'
import { conditionHolds, runMeta } from './meta'
import type { Scope } from './scope'
import { settle } from './settle'
import { openStep, runsOnce, takeTurn, type Position } from './step'
import { isSelected } from './tags'
import { flagOrFalse } from './task-arguments'

const TOP: Position = { rescuable: false, guarded: false, handler: false }

const activeOf = (hosts: readonly Host[]): readonly Host[] =>
  hosts.every((host) => host.active) ? hosts : hosts.filter((host) => host.active)

/** Ansible's linear strategy: every host finishes a task before any starts the next. */
export class LinearStrategy {
  constructor(private readonly batch: Batch) {}

  async run(): Promise<void> {
    const { play, hosts } = this.batch
    await this.entries([play.gatherFacts], this.needingFacts(), TOP)
    for (const section of play.sections) {
      await this.entries(section, hosts, TOP)
      await this.flushHandlers(hosts)
    }
  }

  private needingFacts(): readonly Host[] {
    const { play, hosts, state } = this.batch
    const gathering = state.tree.config.setting('gathering') ?? 'implicit'
    const asked = play.keywords.get('gather_facts') ?? gathering !== 'explicit'
    if (!toBoolean(this.batch.leniently(asked, play.gatherFacts.outer))) return []
    return gathering === 'smart' ? hosts.filter((host) => !host.gathered) : hosts
  }

  private async entries(entries: readonly Entry[], all: readonly Host[], position: Position): Promise<void> {
    let hosts = all
    for (const entry of entries) {
      hosts = activeOf(hosts)
      if (hosts.length === 0 || this.batch.broken) return
      if (entry.kind === 'block') await this.block(entry, hosts, position)
      else if (entry.kind === 'role') await this.role(entry, hosts, position)
      else if (entry.node.action === 'meta') await this.meta(entry, hosts)
      else if (position.handler || this.isSelected(entry)) await this.task(entry, hosts, position)
    }
  }

  private async block({ block, rescue, always }: Block, hosts: readonly Host[], position: Position): Promise<void> {
    const inner = always.length > 0 ? { ...position, guarded: true } : position
    await this.entries(block, hosts, rescue.length > 0 ? { ...inner, rescuable: true } : inner)
    if (rescue.length > 0) await this.entries(rescue, this.revive(hosts), inner)
    if (always.length === 0) return
    const failed = this.revive(hosts)
    await this.entries(always, hosts, position)
    for (const host of failed) host.failing = true
    if (failed.length > 0) this.batch.publishHosts()
  }

  private revive(hosts: readonly Host[]): Host[] {
    const failed = hosts.filter((host) => host.failing)
    for (const host of failed) host.failing = false
    if (failed.length > 0) this.batch.publishHosts()
    return failed
  }

  private async role({ role, entries, listed }: RoleTasks, all: readonly Host[], position: Position): Promise<void> {
    const hosts = role.allowDuplicates ? all : all.filter((host) => !host.completedRoles.has(role))
    const before = hosts.map((host) => host.tasksRun)
    await this.entries(entries, hosts, position)
    // Before 2.11 only a role of the play's own list counts as done, and in any version not one that was all skipped.
    if (!listed && !this.batch.state.tree.dialect.since(2, 11)) return
    hosts.forEach((host, index) => host.tasksRun !== before[index] && host.completedRoles.add(role))
  }

  private async meta(task: Task, hosts: readonly Host[]): Promise<void> {
    const { batch } = this
    const { dialect } = batch.state.tree
    if (dialect.since(2, 11) && !this.isSelected(task)) return
    const action = pyStr(task.node.args.get('_raw_params') ?? '')
    if (action !== 'flush_handlers') return runMeta(batch, task, action, hosts)
    // Before 2.14 a flush ignores its condition.
    await this.flushHandlers(dialect.since(2, 14) ? hosts.filter((host) => conditionHolds(batch, task, host)) : hosts)
  }

  private async flushHandlers(hosts: readonly Host[]): Promise<void> {
    const { play, state, notifications } = this.batch
    const forced = toBoolean(play.keywords.get('force_handlers') ?? state.tree.config.flag('force_handlers', false))
    const failed = forced ? this.revive(hosts) : []
    for (const [handler, due] of notifications.due(activeOf(hosts)))
      await this.entries([handler], due, { ...TOP, handler: true })
    for (const host of failed) host.failing = true
  }

  private isSelected({ node, context }: Task): boolean {
    const { tags, skipTags } = this.batch.state.options
    if (!tags?.length && !skipTags?.length) return !context.tags.includes('never') || context.tags.includes('always')
    const own = context.tags.flatMap((tag) => asList(this.batch.leniently(tag, context))).map(pyStr)
    return isSelected(own, node.action === 'include' ? [] : tags, skipTags)
  }

  private async task(task: Task, hosts: readonly Host[], position: Position): Promise<void> {
    const { batch } = this
    const { state } = batch
    const [first] = hosts
    if (!first) return
    const step = openStep(batch, task, first, position)
    const pause = state.options.onStep?.(step)
    if (pause) await pause
    state.world.begin?.(step)
    const once = runsOnce(batch, task, first)
    // Ansible forks every host from the state before the task, so no result is applied until all have run.
    const turns = (once ? [first] : hosts).map((host) => takeTurn(batch, task, step, host))
    const inclusions = isInclude(task) ? gatherInclusions(batch, task, turns) : []
    const failures = turns.filter((turn) => settle(batch, task, step, turn, position))
    if (hosts.some((host) => !host.active)) batch.publishHosts()
    if (failures[0] && !position.guarded && (once || this.endsPlay(task, failures[0].scope))) batch.broken = true
    for (const inclusion of inclusions) await this.include(inclusion, position)
  }

  private endsPlay(task: Task, scope: Scope): boolean {
    const { play, state, hosts, newlyFailed } = this.batch
    const isFatal = task.context.keywords.has('any_errors_fatal')
      ? flagOrFalse(task, 'any_errors_fatal', scope)
      : state.tree.config.flag('any_errors_fatal', false)
    const limit = this.batch.label(play.keywords.get('max_fail_percentage') ?? 100, task.context)
    return isFatal || (newlyFailed / hosts.length) * 100 > parseFloat(limit)
  }

  private async include({ entries, hosts }: Inclusion, position: Position): Promise<void> {
    const before = [...hosts.keys()].map((host) => [host, host.doubt] as const)
    for (const [host, doubt] of hosts) host.doubt ??= doubt
    await this.entries(entries, [...hosts.keys()], position)
    for (const [host, doubt] of before) host.doubt = doubt
  }
}
