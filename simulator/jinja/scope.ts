import { Undefined, type Value } from '../values/value'
import { globalNamed } from './globals'
import type { Render } from './render'
import type { Template } from './template'

export type Evaluate = (scope: Scope) => Value
export type Execute = (scope: Scope) => void

/** What the templates of one chain of `extends` share. */
export interface Inheritance {
  /** Each block's bodies, the most derived first. */
  readonly blocks: Map<string, Execute[]>
  readonly top: Scope
  parent?: Template
}

export class Scope {
  locals: Map<string, Value> | undefined
  inheritance: Inheritance | undefined

  /** @param sealed whether Ansible's variables are out of sight, as in a template imported without context */
  constructor(
    readonly render: Render,
    private readonly parent?: Scope,
    private readonly sealed: boolean = parent?.sealed ?? false,
  ) {
    this.inheritance = parent?.inheritance
  }

  child(): Scope {
    return new Scope(this.render, this)
  }

  set(name: string, value: Value): void {
    ;(this.locals ??= new Map()).set(name, value)
  }

  get(name: string): Value {
    let value = this.local(name)
    if (value === undefined && !this.sealed) value = this.render.variable(name)
    return value === undefined ? this.global(name) : value
  }

  /** For a call such as `lookup()`. It passes over Ansible's variables, so that no missing variable is noted as read. */
  global(name: string): Value {
    return this.local(name) ?? globalNamed(name, this.render) ?? new Undefined(`'${name}' is undefined`)
  }

  /** See `Render.enter`. */
  enter(names: readonly string[]): void {
    if (!this.sealed) this.render.enter(names)
  }

  private local(name: string): Value | undefined {
    const value = this.locals?.get(name)
    return value === undefined ? this.parent?.local(name) : value
  }
}
