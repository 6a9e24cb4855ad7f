import type { Dialect } from '../base/dialect'
import type { Filter, Keywords, Syntax } from '../jinja'
import type { Dict, LazyMapping, Value } from '../values/value'
import type { Vault } from '../yaml'
import type { ControlHost } from './world'

export type PluginKind = 'filter' | 'test' | 'lookup' | 'action'

/** What a lookup, built in or the tree's own, can reach. */
export interface LookupContext {
  readonly dialect: Dialect
  readonly control: ControlHost
  readonly vault: Vault
  /** The task's variables, templated. */
  readonly variables: LazyMapping
  /** The same before templating, as Ansible hands them to a plugin. */
  readonly rawVariables: LazyMapping
  /** Templates a value at any depth, with `extra` over the task's variables. Throws AnsibleError. */
  template(value: Value, extra?: Dict): Value
  /** Renders a template file's source to text or Unknown, with `extra` over the task's variables. */
  renderFile(path: string, source: string, extra?: Dict, syntax?: Partial<Syntax>): Value
  /** Looks along the task's search path, in `folder` (files, templates, vars) and beside it. */
  findFile(folder: string, name: string): string | undefined
  /** The task's action, since `first_found` picks its folder by it. */
  readonly action: string
  /** In [0, 1), and the same in every prediction. */
  random(): number
}

/** Gives a list, or Unknown. Throws AnsibleError. */
export type Lookup = (terms: Value[], keywords: Keywords, context: LookupContext) => Value

export interface ActionContext extends LookupContext {
  readonly args: Dict
  readonly host: string
  readonly checkMode: boolean
  /** `_execute_module`: the world answers. */
  runModule(module: string, args: Dict): Dict
}

/** Gives the task's result. An exception that the plugin does not catch is thrown as AnsibleError. */
export type ActionPlugin = (context: ActionContext) => Dict

/** What the engine needs of the tree's own Python. `folders` are searched in order, and grow as roles load. */
export interface Plugins {
  filter(name: string, folders: readonly string[]): Filter | undefined
  test(name: string, folders: readonly string[]): Filter | undefined
  lookup(name: string, folders: readonly string[]): Lookup | undefined
  action(name: string, folders: readonly string[]): ActionPlugin | undefined
}
