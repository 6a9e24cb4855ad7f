import type { Target } from './ast'
import type { Execute } from './scope'

/** What compiling a whole template finds out. */
export class Usage {
  readonly names = new Set<string>()
  readonly filters = new Set<string>()
  readonly tests = new Set<string>()
  readonly blocks = new Map<string, Execute>()
  mutates = false
}

/** The names of one of Jinja's scopes, while it is compiled. */
export class Frame {
  /** Those that come from outside the template, in the order of first use. */
  readonly outside: string[] = []
  private readonly declared = new Set<string>()
  private readonly used = new Set<string>()

  constructor(
    readonly usage: Usage,
    private readonly parent?: Frame,
  ) {}

  child(...targets: Target[]): Frame {
    const frame = new Frame(this.usage, this)
    frame.declare(targets)
    return frame
  }

  declare(target: Target): void {
    if (typeof target === 'string') this.declared.add(target)
    else if (Array.isArray(target)) for (const part of target) this.declare(part)
  }

  use(name: string): void {
    const owner = this.owner(name) ?? this
    owner.used.add(name)
    if (owner.declared.has(name)) return
    this.declared.add(name)
    this.outside.push(name)
    this.usage.names.add(name)
  }

  uses(name: string): boolean {
    return this.used.has(name)
  }

  private owner(name: string): Frame | undefined {
    return this.declared.has(name) ? this : this.parent?.owner(name)
  }
}
