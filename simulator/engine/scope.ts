import type { Dialect } from '../base/dialect'
import { AnsibleError, UndefinedError } from '../base/errors'
import type { FileKind } from '../base/files'
import { resolveFrom } from '../base/paths'
import { templateText } from '../jinja'
import type { Filter, Keywords, TemplateContext } from '../jinja/context'
import type { Task } from '../playbook'
import { pyStr } from '../values'
import { isDict, Undefined, Unknown, UnsafeText, type LazyMapping, type Value } from '../values/value'
import { VaultText } from '../yaml'
import { MappingView, needsTemplating, type Layer } from './definitions'
import { Evaluation } from './evaluation'
import type { Host } from './host'
import { runLookup } from './lookup'
import { definedNames, findDefinition, type Standpoint } from './precedence'
import type { Definition } from './reads'
import { evaluate, keep, recall } from './reuse'
import { loadIncludedTemplate, searchPath } from './search-path'
import type { RunState } from './state'
import type { TaskVariables } from './task-variables'

const MAX_VARIABLE_DEPTH = 150

const IN_PROGRESS = new Evaluation('', undefined)

/** Applies `leaf` to each template within a value. What holds none is kept as it is, so it stays shared. */
function mapTemplates(value: Value, leaf: (text: string) => Value): Value {
  if (!needsTemplating(value)) return value
  if (typeof value === 'string') return leaf(value)
  if (Array.isArray(value)) return value.map((item) => mapTemplates(item, leaf))
  if (isDict(value)) return new Map([...value].map(([key, item]) => [key, mapTemplates(item, leaf)]))
  return value instanceof VaultText ? value.reveal() : value instanceof UnsafeText ? value.text : value
}

/** The variables of one task on one host at one moment, and the context in which its templates are rendered. */
export class Scope implements Standpoint, TemplateContext {
  private readonly known = new Map<string, Evaluation>()

  constructor(
    readonly state: RunState,
    readonly host: Host | undefined,
    readonly task: TaskVariables | undefined,
    /** Decides where files are looked for. */
    readonly place: Task | undefined = undefined,
    readonly overlay: Layer | undefined = undefined,
  ) {}

  get dialect(): Dialect {
    return this.state.tree.dialect
  }

  /** The variables, templated. */
  get variables(): LazyMapping {
    return this.view((name) => this.resolve(name))
  }

  get rawVariables(): LazyMapping {
    return this.view((name) => {
      const read = this.read(name)
      this.state.collector.note(read)
      const value = read.definition?.value
      return value === undefined ? value : mapTemplates(value, (text) => text)
    })
  }

  with(overlay: Layer): Scope {
    return new Scope(this.state, this.host, this.task, this.place, new Map([...(this.overlay ?? []), ...overlay]))
  }

  /** A variable's evaluation, without noting it as read. */
  read(name: string): Evaluation {
    let read = this.known.get(name)
    if (read === IN_PROGRESS || this.state.depth > MAX_VARIABLE_DEPTH) {
      throw new AnsibleError(`recursive loop detected in template string: {{ ${name} }}`)
    }
    if (read) return read
    const definition = findDefinition(this, name)
    if (!definition || definition.final) read = this.state.plainRead(name, definition)
    else {
      this.known.set(name, IN_PROGRESS)
      try {
        read = recall(this, definition, true) ?? keep(this, definition, true, this.evaluateVariable(name, definition))
      } finally {
        this.known.delete(name)
      }
    }
    this.known.set(name, read)
    return read
  }

  isEvaluating(name: string): boolean {
    return this.known.get(name) === IN_PROGRESS
  }

  resolve(name: string): Value | undefined {
    if (name === 'vars' && this.task) return this.volatile().rawVariables
    if (name === 'ansible_search_path' && this.place) return searchPath(this.volatile())
    if (name === 'environment' && this.place) return this.volatile().render([...this.place.context.environment])
    const read = this.read(name)
    this.state.collector.note(read)
    if (read.error instanceof UndefinedError && this.dialect.since(2, 14)) return new Undefined(read.error.message)
    if (read.error) throw read.error
    return read.value
  }

  probe(name: string): void {
    const read = this.read(name)
    if (read.error) this.resolve(name)
    else this.state.collector.locals.push(read)
  }

  isTemplated(name: string): boolean {
    const { definition } = this.read(name)
    return definition !== undefined && !definition.final
  }

  /** Templates a value of the task's own, such as its arguments. */
  template(value: Value): Value {
    return mapTemplates(value, (text) => this.expression(text, false, () => templateText(text, this)))
  }

  /** Leaves as written each template that uses something undefined. */
  leniently(value: Value): Value {
    return mapTemplates(value, (text) => {
      try {
        return templateText(text, this)
      } catch (error) {
        if (error instanceof UndefinedError) return text
        throw error
      }
    })
  }

  /** Templates a value within another template's evaluation. */
  render(value: Value): Value {
    return mapTemplates(value, (text) => templateText(text, this))
  }

  /**
   * Evaluates one template or condition of a task, or takes the result from where it was last evaluated.
   * @param recurs whether later tasks of the same host are likely to ask again
   */
  expression(key: string | undefined, recurs: boolean, work: () => Value): Value {
    let read = key === undefined ? undefined : recall(this, key, recurs)
    if (!read) {
      read = evaluate(this.state, new Evaluation('', undefined), work)
      if (key !== undefined) keep(this, key, recurs, read)
    }
    this.state.collector.note(read)
    if (read.error) throw read.error
    return read.value ?? null
  }

  treeFilter(name: string): Filter | undefined {
    return this.state.plugins.filter(name, this.state.tree.pluginFolders('filter'))
  }

  treeTest(name: string): Filter | undefined {
    return this.state.plugins.test(name, this.state.tree.pluginFolders('test'))
  }

  lookup(name: string, terms: Value[], keywords: Keywords): Value {
    return runLookup(this.volatile(), name, terms, keywords)
  }

  loadTemplate(name: string): string | undefined {
    return loadIncludedTemplate(this.volatile(), name)
  }

  pathKind(path: string): FileKind | Unknown | undefined {
    const { control } = this.volatile().state.world
    return path === '' ? undefined : control.kind(resolveFrom(control.workingFolder, path))
  }

  environment(name: string): string | Unknown | undefined {
    return this.state.world.control.environment(name)
  }

  random(): number {
    return this.volatile().state.random(this.host?.name ?? '')
  }

  private volatile(): this {
    this.state.collector.volatile = true
    return this
  }

  private view(get: (name: string) => Value | undefined): LazyMapping {
    const has = (name: string): boolean => {
      const read = this.volatile().read(name)
      this.state.collector.note(read)
      return read.definition !== undefined
    }
    return new MappingView(
      'dict',
      (name) => (this.volatile(), get(name)),
      has,
      () => definedNames(this.volatile()),
    )
  }

  private evaluateVariable(name: string, definition: Definition): Evaluation {
    const read = evaluate(this.state, new Evaluation(name, definition), () => this.render(definition.value))
    if (read.error && !(read.error instanceof UndefinedError)) {
      const { type, message } = read.error
      read.error = new AnsibleError(
        `An unhandled exception occurred while templating '${pyStr(definition.value)}'. ` +
          `Error was a <class '${type}'>, original message: ${message}`,
      )
    }
    return read
  }
}
