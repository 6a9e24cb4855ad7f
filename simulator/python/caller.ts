import { AnsibleError, UndefinedError, Unsupported } from '../base/errors'
import { Unknown, type Value } from '../values'
import { startInterpreter, type Interpreter, type InterpreterOptions } from './interpreter'
import { Memory, type Ending, type Exchange, type Outcome, type Question } from './memory'
import { Wire } from './wire'

export interface CallerOptions extends InterpreterOptions {
  /** Called as a plugin starts to run, which it does not for a call that is answered from memory. */
  readonly onEnter?: (subject: string) => void
  /** Called before each call that does not come from another plugin, so a plugin cannot keep it going. */
  readonly onProgress?: () => void
}

/** Gives JavaScript's undefined for "nothing". May throw AnsibleError, which Python then raises. */
export type Answerer = (topic: string, args: Value[]) => Value | undefined

export interface Call {
  readonly job: 'names' | 'apply' | 'lookup' | 'action' | 'check_arguments' | 'run_module'
  /** A noun phrase, such as "the filter 'x'". */
  readonly subject: string
  readonly ansibleVersion: string
  readonly args: readonly Value[]
  readonly answer: Answerer
  /** Answers questions about the tree's source. These are not remembered: a change to it forgets everything. */
  readonly answerImport: Answerer
}

const IMPORT_TOPICS = /^\["(code|source_kind|module_utils)"/
const HALT = '!["halt",""]'

function answerText(call: Call, wire: Wire, [topic, ...args]: Question): string {
  try {
    let value: Value | undefined
    if (topic === 'get') value = wire.mapping(args[0]).get(args[1] as string)
    else if (topic === 'has') value = wire.mapping(args[0]).has(args[1] as string)
    else if (topic === 'keys') value = [...wire.mapping(args[0]).keys()]
    else if (topic === 'any') value = wire.mapping(args[0]).keys().length > 0
    else value = call.answer(topic, wire.decode(['list', ...args]) as Value[])
    return value === undefined ? '' : wire.encode(value)
  } catch (error) {
    if (error instanceof Unknown) return wire.encode(error)
    if (error instanceof AnsibleError) return `!${JSON.stringify([error.type, error.message])}`
    throw error
  }
}

function valueOf(ending: Ending, wire: Wire): Value {
  const { outcome } = ending
  switch (outcome[0]) {
    case 'ok':
      return ending.personal ? wire.decode(outcome[1]) : (ending.value ??= wire.decode(outcome[1]))
    case 'unknown':
      return new Unknown(outcome[1])
    case 'unsupported':
      throw new Unsupported(outcome[1])
    case 'error':
      throw outcome[1] === 'AnsibleUndefinedVariable'
        ? new UndefinedError(outcome[2])
        : new AnsibleError(outcome[2], outcome[1])
  }
}

/** Makes calls into Python, or answers them from memory. Calls may nest. */
export class Caller {
  private interpreter?: Interpreter
  private memory = new Memory()
  private readonly listeners: ((question: string) => string)[] = []

  constructor(private readonly options: CallerOptions) {}

  /** Starts Python, unless it is running. */
  async start(): Promise<void> {
    this.interpreter ??= await startInterpreter(this.options, (question) => this.listeners.at(-1)?.(question) ?? HALT)
  }

  compile(path: string, source: string): string | undefined {
    return this.interpreter?.compile(path, source)
  }

  beginRun(): void {
    this.memory = this.memory.forNextRun()
  }

  /** The tree's source has changed. */
  forget(): void {
    this.memory = new Memory()
    this.interpreter?.forget()
  }

  /** Gives the result, or Unknown. Throws AnsibleError or Unsupported. */
  call(call: Call): Value {
    if (this.listeners.length === 0) this.options.onProgress?.()
    if (this.memory.full) this.memory = new Memory()
    const { memory } = this
    const wire = new Wire(memory.shared)
    const request = wire.encodeList(call.args)
    const key = `${call.job} ${call.ansibleVersion} ${request}`
    const heard: Exchange[] = []
    const remembered = memory.replay(key, (question) => answerText(call, wire, question), heard)
    if (remembered) return valueOf(remembered, wire)

    const exchanges: Exchange[] = []
    const text = this.run(call, request, (text) => {
      if (text.startsWith('["shared"')) return memory.shared.texts[(JSON.parse(text) as number[])[1]!]!
      if (IMPORT_TOPICS.test(text)) {
        const [topic, ...args] = JSON.parse(text) as [string, ...string[]]
        const answer = call.answerImport(topic, args)
        return topic === 'code' ? (answer as string) : JSON.stringify(answer ?? null)
      }
      // What the replay has already asked is not asked again, since a question may change a host.
      const earlier = heard[exchanges.length]
      if (earlier?.text !== text) heard.length = 0
      const asked = memory.parse(text)
      const answer = earlier?.text === text ? earlier.answer : answerText(call, wire, asked.question)
      exchanges.push({ text: asked.text, question: asked.question, answer })
      return answer
    })
    const ending = { outcome: JSON.parse(text) as Outcome, personal: text.includes('["handle"') }
    memory.keep(key, exchanges, ending, text.length)
    return valueOf(ending, wire)
  }

  /** Nothing is thrown through Python, which would hand it a JavaScript object. Python is halted, and then it is. */
  private run(call: Call, request: string, listen: (question: string) => string): string {
    if (!this.interpreter) throw new Unsupported(`${call.subject}, since an earlier plugin crashed Python`)
    let thrown: { error: unknown } | undefined
    this.listeners.push((question) => {
      try {
        return listen(question)
      } catch (error) {
        thrown ??= { error }
        return HALT
      }
    })
    this.options.onEnter?.(call.subject)
    let outcome: string
    try {
      outcome = this.interpreter.handle(call.job, call.subject, call.ansibleVersion, request)
    } catch {
      this.interpreter = undefined
      throw new Unsupported(`${call.subject}, which crashed Python`)
    } finally {
      this.listeners.pop()
    }
    if (thrown) throw thrown.error
    return outcome
  }
}
