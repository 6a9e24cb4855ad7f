import type { Role } from '../playbook'
import type { Dict, Value } from '../values/value'
import type { Evaluation } from './evaluation'
import type { HostInventory } from './inventory-variables'
import type { Definition, Read } from './reads'

/** One host's state in a run. */
export class Host {
  readonly facts = new Map<string, Definition>()
  /** From `include_vars`. */
  readonly included = new Map<string, Definition>()
  /** From `set_fact` and `register`. */
  readonly assigned = new Map<string, Definition>()
  /** From `add_host`. */
  readonly added = new Map<string, Definition>()
  /** The connection's settings that nothing sets, and that differ between hosts. */
  readonly connectionDefaults = new Map<string, Definition>()
  /** What the task that first added it had read. */
  origin: readonly Read[] = []
  /** The `vars_files` of this play whose names depend on the host, the winner first. */
  varsFiles: readonly Dict[] = []
  /** Dropped whenever the host's groups or the playbook's folder change. */
  inventory: HostInventory | undefined = undefined
  /** `ansible_facts`, dropped whenever a fact changes. */
  namespace: Definition | undefined = undefined
  /** The evaluations that came out otherwise for this host than for the one before it. */
  readonly remembered = new Map<Definition | string, Evaluation>()
  readonly completedRoles = new Set<Role>()
  gathered = false
  connectionChecked = false
  /** Failed and not rescued so far. */
  failing = false
  unreachable = false
  /** Left the play by `meta`. */
  ended = false
  /** Why the include that it is now in may not really run. */
  doubt: string | undefined = undefined
  /** Counts the tasks that it did not skip. */
  tasksRun = 0

  constructor(readonly name: string) {}

  leavePlay(): void {
    this.ended = false
    this.varsFiles = []
    this.completedRoles.clear()
  }

  get active(): boolean {
    return !this.failing && !this.unreachable && !this.ended
  }
}

/** The key of a fact within `ansible_facts`. */
export const factKey = (name: string): string => (name === 'ansible_local' ? name : name.replace(/^ansible_/, ''))

/** `ansible_facts`, where taking an entry counts as reading that fact. */
export class FactsNamespace extends Map<Value, Value> {
  private readonly definitions = new Map<Value, Definition>()

  constructor(
    facts: Iterable<Definition>,
    private readonly onRead: (fact: Definition) => void,
  ) {
    super()
    for (const fact of facts) {
      this.set(factKey(fact.name), fact.value)
      this.definitions.set(factKey(fact.name), fact)
    }
  }

  override get(key: Value): Value | undefined {
    const fact = this.definitions.get(key)
    if (fact) this.onRead(fact)
    return super.get(key)
  }
}
