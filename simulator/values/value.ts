/**
 * Python's values. None is null, an int is a number (a bigint past 2^53), a float is a PyFloat, a list is an array
 * and a dict is a Map. Values are shared freely, so nothing changes a value that it did not just make.
 */
export type Value =
  null | boolean | number | bigint | string | PyFloat | Value[] | Dict | Undefined | Unknown | PyObject

export type Dict = Map<Value, Value>

export class PyFloat {
  constructor(readonly value: number) {}
}

/** Made with `Tuple.from(items)`. Array methods on it give plain lists. */
export class Tuple extends Array<Value> {
  static override get [Symbol.species](): ArrayConstructor {
    return Array
  }
}

/** Jinja's strict undefined. Using it raises UndefinedError with this message. */
export class Undefined {
  readonly kind = 'undefined'
  constructor(readonly message: string) {}
}

/** What `a if b` gives when b is false. It prints as nothing, and is false and empty. */
export class LaxUndefined extends Undefined {}

/** A value that exists and that the simulator cannot know. Whatever is computed from it is unknown too. */
export class Unknown {
  readonly kind = 'unknown'
  /** @param reason a noun phrase, such as "the output of lookup('pipe', 'date')" */
  constructor(readonly reason: string) {}
}

/** Any other Python object. Each protocol that it leaves out raises TypeError, as in Python. */
export abstract class PyObject {
  abstract readonly typeName: string
  attribute?(name: string): Value | undefined
  call?(args: Value[], keywords: ReadonlyMap<string, Value>): Value
  iterate?(): Iterable<Value>
  repr?(): string
  str?(): string
  /** `self OPERATOR other`, or JavaScript's undefined where Python would say NotImplemented. */
  operate?(operator: string, other: Value): Value | undefined
  /** Objects of one type that have this are equal and ordered as their keys are. */
  sortKey?(): Value
}

/** A mapping whose entries are worked out, and noted as read, only when asked for: `hostvars`, `groups`, `vars`. */
export abstract class LazyMapping extends PyObject {
  /** JavaScript's undefined where there is no such key. May throw AnsibleError. */
  abstract get(key: string): Value | undefined
  abstract has(key: string): boolean
  abstract keys(): readonly string[]
}

/** Text under YAML's `!unsafe`. It stands only in loaded files: templating gives the text, untouched. */
export class UnsafeText extends PyObject {
  readonly typeName = 'AnsibleUnsafeText'
  constructor(readonly text: string) {
    super()
  }

  override str(): string {
    return this.text
  }
}

export const isDict = (value: Value | undefined): value is Dict => value instanceof Map

export const dict = (entries: Readonly<Record<string, Value>> = {}): Dict => new Map(Object.entries(entries))
