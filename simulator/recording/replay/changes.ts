import type { Read } from '../../engine/reads'
import { toJs, type Dict } from '../../values'
import { isSameValue } from '../digest'
import { isJsonObject, type InventoryEvent, type Json, type JsonObject } from '../format'
import type { Recording } from '../recording'
import { InventoryView } from './inventory-view'
import { ReadFold } from './read-fold'

/** A read that may have another value than it had in the recording, if only on some hosts. */
interface Suspect {
  readonly kind: 'variable' | 'fact' | 'certain'
  readonly name: string
  /** Whose it is. Undefined for the host of the task that asks. */
  readonly host?: string
}

const NONE: readonly string[] = []

/** Whether all that the user states of a fact, which may be a part of it, is as recorded. */
const agrees = (stated: unknown, recorded: Json | undefined): boolean =>
  isJsonObject(stated) && isJsonObject(recorded)
    ? Object.entries(stated).every(([key, value]) => agrees(value, recorded[key]))
    : JSON.stringify(stated) === JSON.stringify(recorded)

/** What differs between a recording and today: the inventory's variables and groups, and what the user states. */
export class Changes {
  /** Undefined for a bare log. */
  readonly then: InventoryView | undefined
  private readonly variables = new Set<string>()
  private readonly groups = new Set<string>()
  private readonly suspects = new Map<string, Suspect>()
  private readonly verdicts = new Map<string, boolean>()
  private readonly fold = new ReadFold((read) => this.suspectOf(read))

  constructor(
    private readonly recording: Recording,
    private readonly now: InventoryView,
    private readonly stated: (host: string) => Dict,
    /** The recorded host that stands for one of today's. */
    private readonly standIn: (host: string) => string,
  ) {
    const { inventory } = recording
    this.then = inventory && new InventoryView(inventory)
    if (inventory && this.then) this.compare(inventory, this.then)
  }

  get inventoryEdited(): boolean {
    return this.variables.size + this.groups.size > 0
  }

  /** Whether a name that `behind` gave is the inventory's, and not something that the user states of the site. */
  isEdit(name: string): boolean {
    return this.variables.has(name) || this.groups.has(name)
  }

  /** The changed variables that tell Ansible how to reach a host. No task is seen to read most of them. */
  inConnection(host: string): string[] {
    return [...this.variables].filter((name) => name.startsWith('ansible_') && this.variableDiffers(name, host))
  }

  /** The names of the changed variables, groups and facts that lie behind what a host's task read. */
  behind(reads: readonly Read[], host: string): readonly string[] {
    const suspects = this.fold.behind(reads)
    if (suspects.size === 0) return NONE
    return [...suspects].filter((suspect) => this.differs(suspect, suspect.host ?? host)).map(({ name }) => name)
  }

  private compare(key: InventoryEvent, then: InventoryView): void {
    const { now } = this
    const compareVariables = (old: JsonObject = {}, current: JsonObject = {}): void => {
      for (const name of Object.keys({ ...old, ...current })) {
        if (!this.variables.has(name) && !isSameValue(key, old[name], current[name])) this.variables.add(name)
      }
    }
    compareVariables(then.extraVars, now.extraVars)
    for (const [host, current] of now.hosts) if (then.hosts.has(host)) compareVariables(then.hosts.get(host), current)
    for (const group of new Set([...then.groups.keys(), ...now.groups.keys()])) {
      const [old, current] = [then.groups.get(group)?.vars, now.groups.get(group)?.vars]
      compareVariables(old, current)
      if (then.members(group).join() === now.members(group).join()) continue
      this.groups.add(group)
      // A host that joins or leaves gains or loses the group's variables.
      if (group !== 'all') for (const name of Object.keys({ ...old, ...current })) this.variables.add(name)
    }
    // A new host is compared with its twin.
    for (const [host, current] of now.hosts) if (!then.hosts.has(host)) compareVariables({}, current)
  }

  private suspectOf({ name, definition, host, group }: Read): Suspect | undefined {
    if (group) return this.groups.has(name) ? this.suspect('certain', name) : undefined
    // What the user states of the site is no part of a recording, and outranks it.
    const isStated =
      definition?.kind === 'evidence' || (definition?.kind === 'fact' && definition.span && !definition.reads)
    if (isStated) return this.suspect('certain', name)
    if (definition?.kind === 'fact' && name.startsWith('ansible_')) return this.suspect('fact', name, host)
    if (!this.variables.has(name)) return undefined
    const owner = definition?.setting?.owner
    return this.suspect('variable', name, owner?.kind === 'host' ? owner.name : host)
  }

  private suspect(kind: Suspect['kind'], name: string, host?: string): Suspect {
    const key = `${kind} ${name} ${host}`
    let suspect = this.suspects.get(key)
    if (!suspect) this.suspects.set(key, (suspect = { kind, name, host }))
    return suspect
  }

  private differs({ kind, name }: Suspect, host: string): boolean {
    if (kind === 'certain') return true
    const key = `${kind} ${name} ${host}`
    let verdict = this.verdicts.get(key)
    if (verdict === undefined) {
      verdict = kind === 'fact' ? this.factDiffers(name, host) : this.variableDiffers(name, host)
      this.verdicts.set(key, verdict)
    }
    return verdict
  }

  private factDiffers(name: string, host: string): boolean {
    const stated = this.stated(host).get(name)
    return stated !== undefined && !agrees(toJs(stated), this.recording.facts.get(this.standIn(host))?.[name])
  }

  private variableDiffers(name: string, host: string): boolean {
    const { inventory } = this.recording
    return (
      !!inventory && !isSameValue(inventory, this.then?.valueOf(name, this.standIn(host)), this.now.valueOf(name, host))
    )
  }
}
