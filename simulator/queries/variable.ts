import { isSecretName, MASK } from '../base/secrets'
import type { Span } from '../base/span'
import { shorten } from '../base/text'
import { hostValue, type Definition } from '../engine'
import { examplesOf, type Example } from '../explain/examples'
import { readersOf } from '../explain/readers'
import { Vocabulary } from '../explain/vocabulary'
import type { Simulation } from '../predict'
import { isDict, pyRepr, type Value } from '../values'
import type { Query } from './registry'

export interface Place {
  readonly label: string
  readonly span?: Span
}

/** The hosts that have one value from one definition. */
export interface Holding {
  readonly value: string
  readonly hosts: readonly string[]
  readonly winner: Place
  /** What lost to the winner, each with its own value. */
  readonly overridden: readonly (Place & { readonly value: string })[]
}

export interface VariableAnswer {
  readonly holdings: readonly Holding[]
  readonly defaults: readonly (Place & { readonly value: string })[]
  readonly example?: Example
  readonly readers: readonly Place[]
  /** Whether the tree has the name anywhere. */
  readonly known: boolean
}

declare module './registry' {
  interface Queries {
    variable: { params: { name: string }; result: VariableAnswer }
  }
}

const MAX_VALUE = 300

function placeOf({ kind, setting, span }: Definition): Place {
  const owner = setting?.owner
  if (owner)
    return { label: { extra: 'an extra variable', host: 'the host', group: `[${owner.name}]` }[owner.kind], span }
  return { label: kind === 'fact' ? "the host's facts" : kind === 'magic' ? 'Ansible' : 'a task', span }
}

function holdingsOf(
  { inventory, whole: { run } }: Simulation,
  name: string,
  show: (value: Value) => string,
): Holding[] {
  const holdings = new Map<string, Holding & { hosts: string[] }>()
  for (const host of inventory.hosts.keys()) {
    const [winner, ...losers] = run.definitions(host, name)
    if (!winner) continue
    const templated = hostValue(run, host, name)
    const value = templated === undefined ? `${show(winner.value)}, which cannot be templated` : show(templated)
    const overridden = losers.map((loser) => ({ ...placeOf(loser), value: show(loser.value) }))
    const key = JSON.stringify([value, placeOf(winner).label, overridden.map(({ label }) => label)])
    if (!holdings.has(key)) holdings.set(key, { value, hosts: [], winner: placeOf(winner), overridden })
    holdings.get(key)?.hosts.push(host)
  }
  return [...holdings.values()]
}

/** What a variable is for each host, which definition won, what that overrode, and which tasks read it. */
export const query: Query<'variable'> = (simulation, { name }) => {
  const { files, root, loader, masker, whole } = simulation
  const show = (value: Value): string =>
    isSecretName(name) && value ? MASK : shorten(masker.text(pyRepr(value)), MAX_VALUE)
  const vocabulary = new Vocabulary(files, root)
  const declarations = vocabulary
    .mentions(name)
    .filter(({ file, column }) => column === 1 && file.includes('/defaults/'))
  const readers = readersOf(whole.run, name).map(({ title, span }) => ({ label: masker.text(title), span }))
  return {
    holdings: holdingsOf(simulation, name, show),
    defaults: declarations.flatMap((span) => {
      const defaults = loader.load(span.file)
      const value = isDict(defaults) ? defaults.get(name) : undefined
      return value === undefined ? [] : [{ label: span.file.split('/').at(-3) ?? '', span, value: show(value) }]
    }),
    example: examplesOf(files, root).get(name),
    readers: [...new Map(readers.map((reader) => [`${reader.span?.file}:${reader.span?.line}`, reader])).values()],
    known: name.startsWith('ansible_') || vocabulary.has(name),
  }
}
