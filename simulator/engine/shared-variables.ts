import { UndefinedError } from '../base/errors'
import { Undefined, type LazyMapping, type Value } from '../values/value'
import { MappingView } from './definitions'
import { Collector, Evaluation } from './evaluation'
import type { Host } from './host'
import { definedNames } from './precedence'
import { Scope } from './scope'
import type { RunState } from './state'

/** Gives the same Evaluation for as long as `token` stays the same, and can make the read again. */
function tracked<T>(token: () => T, make: (token: T) => Evaluation): () => Evaluation {
  let last: { token: T; read: Evaluation } | undefined
  const again = (): Evaluation => {
    const now = token()
    if (!last || last.token !== now) {
      last = { token: now, read: make(now) }
      last.read.again = again
    }
    return last.read
  }
  return again
}

function cached<T>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>()
  return (key) => {
    let found = known.get(key)
    if (found === undefined) known.set(key, (found = make(key)))
    return found
  }
}

/** Lists of names are not worth following one by one: what used one is worked out again after any change. */
function noteVersion(state: RunState, version: () => number): () => void {
  const current = tracked(version, () => new Evaluation('', undefined))
  return () => state.collector.note(current())
}

export function groupsVariable(state: RunState): LazyMapping {
  const { inventory } = state
  const readOf = cached((name) =>
    tracked(
      () => inventory.members(name),
      (members) => {
        const span = inventory.source.groups.get(name)?.spans[0]
        const value = members as string[] | undefined
        const read = new Evaluation(name, value && { name, kind: 'group', value, final: true, span }, undefined, true)
        read.value = value
        read.reads = inventory.originOf(name)
        return read
      },
    ),
  )
  const get = (name: string): Value | undefined => {
    const read = readOf(name)()
    state.collector.note(read)
    return read.value
  }
  const noteNames = noteVersion(state, () => inventory.version)
  return new MappingView(
    'dict',
    get,
    (name) => get(name) !== undefined,
    () => (noteNames(), inventory.groupNames()),
  )
}

/** `hostvars` leaves a template that uses something undefined as it is written, one string at a time. */
function leniently(scope: Scope, value: Value): Value {
  const outer = scope.state.collector
  scope.state.collector = new Collector()
  try {
    return scope.leniently(value)
  } finally {
    scope.state.collector = outer
  }
}

function variablesOfHost(state: RunState, host: Host, noteNames: () => void): LazyMapping {
  let scope = new Scope(state, host, undefined)
  let version = state.version
  const current = (): Scope => {
    if (version !== state.version) [scope, version] = [new Scope(state, host, undefined), state.version]
    return scope
  }
  const readOf = cached((name) =>
    tracked(
      () => current().read(name),
      (own) => {
        const read = new Evaluation(name, own.definition, host.name)
        const isLenient = own.definition && own.error instanceof UndefinedError
        read.value = isLenient ? leniently(current(), own.definition.value) : own.value
        read.error = isLenient ? undefined : own.error
        read.reads = own.reads
        read.unsafe = own.unsafe
        return read
      },
    ),
  )
  const note = (name: string): Evaluation => {
    const read = readOf(name)()
    state.collector.note(read)
    return read
  }
  const get = (name: string): Value | undefined => {
    const { error, value } = note(name)
    if (error) throw error
    return value
  }
  const keys = (): string[] => (noteNames(), definedNames(current()))
  return new MappingView('HostVarsVars', get, (name) => note(name).definition !== undefined, keys)
}

export function hostvarsVariable(state: RunState): LazyMapping {
  const { inventory } = state
  const noteVariables = noteVersion(state, () => state.version)
  const noteHosts = noteVersion(state, () => inventory.hostNames().length)
  const variablesOf = cached((name) => variablesOfHost(state, state.host(name), noteVariables))
  const has = (name: string): boolean => inventory.hasHost(name) || (noteHosts(), false)
  const get = (name: string): Value =>
    has(name) ? variablesOf(name) : new Undefined(`"hostvars['${name}']" is undefined`)
  return new MappingView('HostVars', get, has, () => (noteHosts(), inventory.hostNames()))
}
