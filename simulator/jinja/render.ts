import { LimitError, UndefinedError } from '../base/errors'
import { deepCopy } from '../values/containers'
import { checkTextLength, orUnknown } from '../values/exceptions'
import { LazyMapping, Undefined, Unknown, type Value } from '../values/value'
import type { TemplateContext } from './context'
import type { Syntax } from './lexer'

const MAX_STEPS = 20_000_000
const MAX_CALL_DEPTH = 100

/** Gives private copies of what a lazy mapping holds. */
class CopyingMapping extends LazyMapping {
  readonly typeName: string
  constructor(private readonly source: LazyMapping) {
    super()
    this.typeName = source.typeName
  }

  get(key: string): Value | undefined {
    const value = this.source.get(key)
    return value === undefined ? undefined : privateCopy(value)
  }

  has(key: string): boolean {
    return this.source.has(key)
  }

  keys(): readonly string[] {
    return this.source.keys()
  }
}

const privateCopy = (value: Value): Value =>
  value instanceof LazyMapping ? new CopyingMapping(value) : deepCopy(value)

/** The state of one render, shared with the templates that it includes. */
export class Render {
  text = ''
  /** Set once something unknown has been printed. */
  doubt: Unknown | undefined
  /** Gives the text that stands for an unknown value, so that the rest of the output is not lost. */
  placeholder: ((unknown: Unknown) => string) | undefined
  private readonly variables = new Map<string, Value | undefined>()
  private readonly entered: (readonly string[])[] = []
  private steps = 0
  private depth = 0

  /** @param copies whether each value from the context is copied, so that the template may change it */
  constructor(
    readonly context: TemplateContext,
    readonly syntax: Syntax,
    readonly copies: boolean,
  ) {}

  variable(name: string): Value | undefined {
    let value = this.variables.get(name)
    if (value === undefined && !this.variables.has(name)) {
      value = this.resolve(name)
      this.variables.set(name, (value &&= this.adopt(value)))
    }
    return value
  }

  adopt(value: Value): Value {
    return this.copies ? privateCopy(value) : value
  }

  /** Notes the names that real Jinja would have resolved on entering a frame. */
  enter(names: readonly string[]): void {
    if (names.length > 0 && !this.entered.includes(names)) this.entered.push(names)
  }

  /** Raises the error, if any, of a variable that evaluation never reached. See `TemplateContext.probe`. */
  probeUnreached(): void {
    const { context } = this
    for (const names of this.entered)
      for (const name of names) {
        if (this.variables.has(name)) continue
        this.lazily(() => (context.probe ? context.probe(name) : context.resolve(name)))
      }
  }

  spend(steps: number): void {
    this.steps += steps
    if (this.steps > MAX_STEPS)
      throw new LimitError(`A template takes more than ${MAX_STEPS.toLocaleString('en')} steps`)
  }

  /** Counts the work that a value of this size takes. */
  weigh(value: Value): Value {
    if (typeof value === 'string') this.spend(1 + (value.length >> 4))
    else if (typeof value === 'bigint') this.spend(1000)
    else this.spend(1 + (Array.isArray(value) ? value.length : value instanceof Map ? value.size : 0))
    return value
  }

  write(text: string | Unknown): void {
    if (typeof text === 'string') checkTextLength((this.text += text).length)
    else if (this.placeholder) this.text += this.placeholder(text)
    else this.doubt ??= text
  }

  /** What `run` prints, kept out of the output. */
  capture(run: () => void): string | Unknown {
    const { text, doubt } = this
    this.text = ''
    this.doubt = undefined
    try {
      this.nested(run)
      return this.doubt ?? this.text
    } finally {
      this.text = text
      this.doubt = doubt
    }
  }

  nested(run: () => void): void {
    this.spend(20)
    if (++this.depth > MAX_CALL_DEPTH)
      throw new LimitError(`A template's macros and includes are more than ${MAX_CALL_DEPTH} deep`)
    try {
      run()
    } finally {
      this.depth--
    }
  }

  private resolve(name: string): Value | undefined {
    return this.lazily(() => orUnknown(() => this.context.resolve(name)))
  }

  /** Since Ansible 2.14, a variable whose own template uses something undefined is itself just undefined. */
  private lazily<T>(resolve: () => T): T | Undefined {
    try {
      return resolve()
    } catch (error) {
      if (error instanceof UndefinedError && this.context.dialect.since(2, 14)) return new Undefined(error.message)
      throw error
    }
  }
}
