import { isDict, literalEval, pyRepr, pyStr, toBoolean, Unknown, findUnknown, type Dict, type Value } from '../values'

/** A module's `fail_json`. It is ordinary control flow, so it does not extend Error. */
export class ModuleFailure {
  constructor(
    readonly message: string,
    readonly fields: Readonly<Record<string, Value>> = {},
  ) {}
}

/** The module cannot be followed further, because it needs a value that is not known. */
export class NeedsUnknown {
  constructor(readonly value: Unknown) {}
}

export function known<T extends Value | undefined>(value: T): Exclude<T, Unknown> {
  if (value instanceof Unknown) throw new NeedsUnknown(value)
  return value as Exclude<T, Unknown>
}

/** A module's arguments, converted and checked as AnsibleModule does. Further names are aliases. */
export class Arguments {
  constructor(readonly all: Dict) {}

  /** None counts as not given. */
  raw(...names: string[]): Exclude<Value, null> | undefined {
    for (const name of names) {
      const value = this.all.get(name)
      if (value !== undefined && value !== null) return value
    }
    return undefined
  }

  text(...names: string[]): string | undefined {
    const value = this.raw(...names)
    return value === undefined || typeof value === 'string' ? value : pyStr(known(findUnknown(value) ?? value))
  }

  required(...names: string[]): string {
    const text = this.text(...names)
    if (text === undefined) throw new ModuleFailure(`missing required arguments: ${names[0]}`)
    return text
  }

  flag(...names: string[]): boolean | undefined {
    const value = known(this.raw(...names))
    const flag = value === undefined ? undefined : toBoolean(value)
    if (value !== undefined && flag === undefined) {
      const why = `The value ${pyRepr(pyStr(value))} is not a valid boolean.`
      throw new ModuleFailure(`argument ${names[0]} could not be converted to bool: ${why}`)
    }
    return flag
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.text(name)
    if (text === undefined || choices.includes(text as T)) return text as T | undefined
    throw new ModuleFailure(`value of ${name} must be one of: ${choices.join(', ')}, got: ${text}`)
  }

  /** Text is split at commas. */
  list(...names: string[]): Value[] {
    const value = known(this.raw(...names))
    if (typeof value === 'string') return value.split(',')
    return value === undefined ? [] : Array.isArray(value) ? value : [value]
  }

  texts(...names: string[]): string[] {
    return this.list(...names).map((item) => pyStr(known(item)))
  }

  dict(name: string): Dict {
    const value = known(this.raw(name))
    const mapping = typeof value === 'string' ? literalEval(value) : value
    return isDict(mapping) ? mapping : new Map()
  }
}
