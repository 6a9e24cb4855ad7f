import { UndefinedError } from '../base/errors'
import { remember } from '../base/remember'
import { Undefined, type LazyMapping, type Value } from '../values/value'
import { MappingView } from './definitions'
import { Collector, Evaluation } from './evaluation'
import type { Host } from './host'
import { definedNames } from './precedence'
import { Scope } from './scope'
import type { RunState } from './state'

/** What the read of a key depends on, and how it is made from that. */
interface Reading<T> {
  token(key: string): T
  make(key: string, token: T): Evaluation
}

/** Gives the same Evaluation for as long as the token stays the same. A large cluster has hundreds of thousands. */
class Tracker<T> {
  private token: T | undefined = undefined
  private read: Evaluation | undefined = undefined

  constructor(
    private readonly reading: Reading<T>,
    private readonly key: string,
  ) {}

  current(): Evaluation {
    const token = this.reading.token(this.key)
    if (!this.read || this.token !== token) {
      this.read = this.reading.make(this.key, token)
      this.read.tracker = this
      this.token = token
    }
    return this.read
  }
}

/** Gives what reads a key and notes that. */
function tracked<T>(state: RunState, reading: Reading<T>): (key: string) => Evaluation {
  const trackers = new Map<string, Tracker<T>>()
  const track = (key: string): Tracker<T> => new Tracker(reading, key)
  return (key) => {
    const read = remember(trackers, key, track).current()
    state.collector.note(read)
    return read
  }
}

/** Lists of names are not worth following one by one: what used one is worked out again after any change. */
function noteVersion(state: RunState, version: () => number): () => void {
  const note = tracked(state, { token: version, make: () => new Evaluation('', undefined) })
  return () => void note('')
}

export function groupsVariable(state: RunState): LazyMapping {
  const { inventory } = state
  const note = tracked(state, {
    token: (name) => inventory.members(name),
    make(name, members) {
      const span = inventory.source.groups.get(name)?.spans[0]
      const value = members as string[] | undefined
      const read = new Evaluation(name, value && { name, kind: 'group', value, final: true, span }, undefined, true)
      read.value = value
      read.reads = inventory.originOf(name)
      return read
    },
  })
  const get = (name: string): Value | undefined => note(name).value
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
  const note = tracked(state, {
    token: (name) => current().read(name),
    make(name, own) {
      const read = new Evaluation(name, own.definition, host.name)
      const isLenient = own.definition && own.error instanceof UndefinedError
      read.value = isLenient ? leniently(current(), own.definition.value) : own.value
      read.error = isLenient ? undefined : own.error
      read.reads = own.reads
      read.unsafe = own.unsafe
      return read
    },
  })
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
  const known = new Map<string, LazyMapping>()
  const variablesOf = (name: string): LazyMapping => variablesOfHost(state, state.host(name), noteVariables)
  const has = (name: string): boolean => inventory.hasHost(name) || (noteHosts(), false)
  const get = (name: string): Value =>
    has(name) ? remember(known, name, variablesOf) : new Undefined(`"hostvars['${name}']" is undefined`)
  return new MappingView('HostVars', get, has, () => (noteHosts(), inventory.hostNames()))
}
