import { Unsupported } from '../base/errors'
import { checkListLength, concrete, typeError, valueError } from '../values/exceptions'
import { PyFunction, PyRange } from '../values/objects'
import { repr } from '../values/repr'
import { PyObject, Unknown, type Dict, type Value } from '../values/value'
import type { Keywords } from './context'
import { buildDict } from './methods/collections'
import type { Render } from './render'
import { asInteger, asText, own } from './signature'

export class Namespace extends PyObject {
  readonly typeName = 'Namespace'
  constructor(readonly entries: Dict) {
    super()
  }

  override attribute(name: string): Value | undefined {
    return this.entries.get(name)
  }

  override repr(): string {
    return `<Namespace ${repr(this.entries)}>`
  }
}

type Global = (args: Value[], keywords: Keywords, render: Render) => Value

const range: Global = (args) => {
  if (args.length < 1 || args.length > 3) throw typeError(`range expected 1 to 3 arguments, got ${args.length}`)
  const [start = 0, stop = 0, step = 1] = (args.length === 1 ? [0, ...args] : args).map(asInteger)
  if (step === 0) throw valueError('range() arg 3 must not be zero')
  const length = Math.max(0, Math.ceil((stop - start) / step))
  checkListLength(length)
  const items = Array.from({ length }, (_, index) => start + index * step)
  return new PyRange(items, `range(${start}, ${stop}${step === 1 ? '' : `, ${step}`})`)
}

const lookup: Global = ([name, ...terms], keywords, render) => {
  if (name === undefined) throw typeError("_lookup() missing 1 required positional argument: 'name'")
  terms.forEach(concrete)
  return render.adopt(render.context.lookup(asText(name), terms, keywords))
}

const query: Global = (args, keywords, render) => lookup(args, new Map([...keywords, ['wantlist', true]]), render)

const cycler: Global = (items) => {
  const cycle = new Namespace(new Map())
  let position = 0
  const moveTo = (index: number): void =>
    void cycle.entries.set('current', items[(position = index % items.length)] ?? null)
  const method = (name: string, run: () => Value): unknown => cycle.entries.set(name, new PyFunction(name, run))
  method('next', () => {
    const current = items[position] ?? null
    moveTo(position + 1)
    return current
  })
  method('reset', () => {
    moveTo(0)
    return null
  })
  moveTo(0)
  return cycle
}

const joiner: Global = ([separator = ', ']) => {
  let uses = 0
  return new PyFunction('joiner', () => (uses++ > 0 ? separator : ''))
}

const GLOBALS: Readonly<Record<string, Global>> = {
  range,
  dict: buildDict,
  namespace: (args, keywords) => new Namespace(buildDict(args, keywords)),
  cycler,
  joiner,
  lookup,
  query,
  q: query,
  now: () => new Unknown('the time of the run'),
  lipsum: () => {
    throw new Unsupported("the function 'lipsum'")
  },
}

const SINCE: Readonly<Record<string, number>> = { query: 5, q: 5, now: 8 }

export const isGlobal = (name: string): boolean => Object.hasOwn(GLOBALS, name)

export function globalNamed(name: string, render: Render): Value | undefined {
  const run = own(GLOBALS, name)
  if (!run || !render.context.dialect.since(2, SINCE[name] ?? 0)) return undefined
  return new PyFunction(`function ${name}`, (args, keywords) => run(args, keywords, render))
}
