import type { AnsibleError } from '../base/errors'
import type { Value } from '../values/value'
import type { Definition, Read } from './reads'

const NONE: readonly never[] = []

/** An array that grew by pushing has room for 17, which a million results cannot afford. */
export const compact = <T>(list: readonly T[]): readonly T[] => (list.length === 0 ? NONE : list.slice())

/**
 * A read together with its result. It is reused for as long as each thing that it read still gives the very same
 * Evaluation, so one record both explains a value and says when to work it out again.
 */
export class Evaluation implements Read {
  value: Value | undefined = undefined
  error: AnsibleError | undefined = undefined
  reads: readonly Read[] = NONE
  /** The variables that it took from its own scope, which may differ for each task and host. */
  locals: readonly Evaluation[] = NONE
  /** What it took from `hostvars` and `groups`, which is the same for everyone until the run's state changes. */
  globals: readonly Evaluation[] = NONE
  /** For one of those: what makes the same read again. */
  tracker: { current(): Evaluation } | undefined = undefined
  /** The version of the run's state at which `globals` last held. */
  checkedAt = -1
  /** Text from a host or a lookup went into it, so Ansible never templates it again. */
  unsafe = false
  /** It used a lookup or chance, so it holds only for the task that made it. */
  volatile = false

  constructor(
    readonly name: string,
    readonly definition: Definition | undefined,
    readonly host: string | undefined = undefined,
    readonly group: boolean = false,
  ) {}

  get failed(): boolean {
    return this.error !== undefined
  }
}

/** Gathers what one template, condition or task reads. */
export class Collector {
  readonly reads: Read[] = []
  readonly locals: Evaluation[] = []
  globals: Evaluation[] | undefined = undefined
  unsafe = false
  volatile = false

  note(read: Evaluation): void {
    this.reads.push(read)
    if (read.unsafe) this.unsafe = true
    if (read.tracker) (this.globals ??= []).push(read)
    else if (read.name !== '') this.locals.push(read)
  }

  fill(evaluation: Evaluation): void {
    const { reads, locals } = this
    evaluation.locals = compact(locals)
    const isSame = reads.length === locals.length && reads.every((read, index) => read === locals[index])
    evaluation.reads = isSame ? evaluation.locals : compact(reads)
    evaluation.globals = compact(this.globals ?? NONE)
    evaluation.unsafe = this.unsafe
    evaluation.volatile = this.volatile
  }
}

/** The reads of the innermost template that raised the error which ended `reads`. */
export function readsBehindError(reads: readonly Read[]): readonly Read[] {
  const last = reads.at(-1)
  if (!last?.failed) return reads
  return last.reads.at(-1)?.failed ? readsBehindError(last.reads) : [last]
}
