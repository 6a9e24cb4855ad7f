import type { Dialect } from '../base/dialect'
import type { Answer, ModuleCall, World } from '../engine/world'
import { dict, isDict, pyStr, toBoolean, type Dict } from '../values'
import { ModuleFailure, NeedsUnknown } from './arguments'
import { Control, type ControlOptions } from './control'
import { isAddress } from './fresh-host'
import type { LedgerEntry } from './ledger'
import { hostFacts, MachineState, type HostFacts } from './machine'
import { asDict, type SoftwareModel } from './model'
import { runCoreModule } from './modules'
import { startJob } from './modules/jobs'
import type { Site } from './site'
import { HostTask } from './task'
import type { TreeModules } from './tree-modules'
import { runTreeModule } from './whole-module'

export interface WorldOptions extends ControlOptions {
  readonly dialect: Dialect
  readonly site: Site
  readonly modules: TreeModules
  readonly model?: SoftwareModel
  /** The world of an earlier run, whose hosts this one takes over as that run left them. */
  readonly after?: ModelWorld
}

/** Answers for hosts from what is stated, what the run has done, and a model of a fresh RHEL 7 server. */
export class ModelWorld implements World {
  readonly control: Control
  /** What this run's tasks needed from outside their hosts, in order. */
  readonly ledger: LedgerEntry[] = []
  private readonly machines: Map<string, MachineState>
  private readonly facts = new Map<string, HostFacts>()
  private readonly addresses = new Set<string>()
  private readonly refusals = new Map<string, Answer | undefined>()
  private recordedFacts?: (host: string) => Dict | undefined

  constructor(readonly options: WorldOptions) {
    this.control = new Control(options, options.after?.control)
    this.machines = options.after?.machines ?? new Map<string, MachineState>()
  }

  /** Recorded facts go over the model's and under the stated ones. */
  useRecordedFacts(factsOf: (host: string) => Dict | undefined): void {
    this.recordedFacts = factsOf
  }

  machine(host: string): MachineState {
    let machine = this.machines.get(host)
    if (machine) return machine
    this.machines.set(host, (machine = new MachineState()))
    const services = this.options.site.statement(host, 'services')?.definition?.value
    for (const [name, runs] of isDict(services) ? services : []) {
      machine.services.set(pyStr(name), { running: runs === true, enabled: runs === true })
    }
    return machine
  }

  /** The facts of each host that the run has asked about. */
  get knownFacts(): ReadonlyMap<string, HostFacts> {
    return this.facts
  }

  factsOf(task: HostTask): HostFacts {
    const { target, host, local } = task.call
    let facts = this.facts.get(target)
    if (!facts) {
      const address = target === host && !local ? connectionAddress(task) : undefined
      const modelled = new Map([...(this.options.model?.facts(task) ?? []), ...(local ? this.controlFacts() : [])])
      const sources = {
        address: address !== undefined && isAddress(address) ? address : undefined,
        modelled,
        recorded: this.recordedFacts?.(target),
        stated: this.options.site.statedFacts(target),
      }
      this.facts.set(target, (facts = hostFacts(target, sources, this.addresses)))
    }
    return facts
  }

  run(call: ModuleCall): Answer {
    const task = new HostTask(this, call)
    if (!call.local && !this.refusals.has(call.target)) this.refusals.set(call.target, refusal(task))
    const refused = call.local ? undefined : this.refusals.get(call.target)
    if (refused) return refused
    const result = resultOf(task)
    return task.answer(call.async ? startJob(task, result) : result)
  }

  private controlFacts(): Dict {
    const { variables, home } = this.control
    if (!variables) return dict()
    return dict({ ansible_env: dict(variables), ansible_user_dir: home, ansible_user_id: variables.USER ?? 'root' })
  }
}

export const createWorld = (options: WorldOptions): ModelWorld => new ModelWorld(options)

function resultOf(task: HostTask): Dict {
  try {
    return task.call.modulePath === undefined ? asDict(runCoreModule(task)) : runTreeModule(task, task.call.modulePath)
  } catch (thrown) {
    if (thrown instanceof ModuleFailure) {
      if (!task.invented) task.computed()
      return dict({ changed: false, failed: true, msg: thrown.message, ...thrown.fields })
    }
    if (!(thrown instanceof NeedsUnknown)) throw thrown
    task.guess()
    task.source = 'unknown'
    task.disk.doubt()
    return dict({ changed: true })
  }
}

function connectionAddress(task: HostTask): string | undefined {
  const name = ['ansible_host', 'ansible_ssh_host'].find((name) => task.call.variables.has(name))
  const address = name && task.variable(name)
  return typeof address === 'string' ? address : undefined
}

/** The answer of a host that SSH cannot reach: one stated to be so, or one whose name no host can have. */
function refusal(task: HostTask): Answer | undefined {
  const { target, host } = task.call
  const statement = task.world.options.site.statement(target, 'unreachable')
  const isStated = statement?.definition !== undefined && toBoolean(statement.definition.value) === true
  const isName = (name: string): boolean => /^[\p{L}\p{N}_.:@%-]+$/u.test(name)
  if (!isStated && (isName(target) || (target === host && isName(connectionAddress(task) ?? target)))) return undefined
  const why = isStated ? `connect to host ${target}: No route to host` : `Could not resolve hostname ${target}`
  return {
    result: dict({ changed: false, unreachable: true, msg: `Failed to connect to the host via ssh: ssh: ${why}` }),
    source: 'computed',
    unreachable: true,
    reads: isStated ? [statement] : [],
  }
}
