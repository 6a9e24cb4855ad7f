import { isSecretName, type Masker } from '../base/secrets'
import type { Span } from '../base/span'
import { shorten } from '../base/text'
import type { Read, RunFailure } from '../engine'
import { definitionOf } from '../engine/definitions'
import type { Inventory, Setting } from '../inventory'
import { equals, isDict, pyStr, type Value } from '../values'
import { partsOf, rank } from './rank'
import { suspectsOf, type Statements, type Suspect } from './suspects'
import type { Cause, Link } from './verdict'

const place = (span: Span | undefined): Pick<Cause, 'file' | 'line' | 'column'> =>
  span ? { file: span.file, line: span.line, column: span.column } : {}

function shownValue({ name, definition }: Read, masker: Masker): string | undefined {
  // A stray word after -e may be the rest of a password that has a space in it.
  if (!definition || isSecretName(name) || name === '_raw_params') return undefined
  return shorten(masker.text(definition.setting?.typed ?? pyStr(definition.value)), 120)
}

export function causeOf({ kind, read }: Pick<Suspect, 'kind' | 'read'>, inventory: Inventory, masker: Masker): Cause {
  const { name, host, definition } = read
  // What a host lacks is shown where the host is listed.
  const listing = kind === 'missing-variable' && host ? inventory.hosts.get(host)?.spans.at(-1) : undefined
  const isMissingHere =
    kind === 'missing-variable' &&
    [...inventory.hosts.values()].some(({ settings }) => settings.some((setting) => setting.name === name))
  const span = kind === 'missing-variable' ? (isMissingHere ? listing : undefined) : definition?.span
  const value =
    (kind === 'site' && name !== 'ansible_version') || kind === 'group' ? undefined : shownValue(read, masker)
  return {
    name: kind === 'missing-variable' ? masker.text(name) : name,
    kind,
    ...place(span),
    host: kind === 'variable' && definition?.setting?.owner.kind !== 'host' ? undefined : host,
    value,
  }
}

const ORIGINS: Partial<Record<string, string>> = {
  inventory: 'is set in the inventory',
  extra: 'is given as an extra variable',
  'role-default': "has its role's default",
  'set-fact': 'is set by an earlier task',
  register: "is an earlier task's result",
  fact: 'is a fact of the host',
  loop: "is the loop's item",
  evidence: "is the site's own list",
}

function linkOf(read: Read, masker: Masker): Link {
  const { name, definition, group, host } = read
  const { file, line } = place(definition?.span)
  if (group) return { text: definition ? `the group ${name}` : `there is no group ${name}`, file, line }
  if (!definition) return { text: `${masker.text(name)} is not set${host ? ` for ${host}` : ''}` }
  const value = definition.kind === 'register' || definition.kind === 'evidence' ? undefined : shownValue(read, masker)
  return {
    text: `${name} ${ORIGINS[definition.kind] ?? 'is set in the playbooks'}${value ? `: ${value}` : ''}`,
    file,
    line,
  }
}

/** A module may store a setting and hand it back later as a fact. No read leads through that, but the value does. */
function sourcesOf(item: Value | undefined, settings: readonly Setting[]): Suspect[] {
  const holders = isDict(item) ? settings.filter(({ value }) => partsOf(value).some((part) => equals(part, item))) : []
  return holders.map((setting) => {
    const read = { name: setting.name, definition: definitionOf(setting), reads: [] }
    return { kind: 'variable', read, trail: [read], distance: 1, decisive: true }
  })
}

interface Background {
  readonly inventory: Inventory
  /** All that the user sets. */
  readonly settings: readonly Setting[]
  readonly site: { readonly statement: Statements }
  readonly masker: Masker
}

export interface Explanation {
  readonly causes: readonly Cause[]
  readonly chain: readonly Link[]
  /** Whether something ties the likeliest cause to the failure, beyond the task having read it. */
  readonly isFirm: boolean
}

/** What lies behind a failure, likeliest first, and the chain from its task to the likeliest. */
export function explainFailure(failure: RunFailure, { inventory, settings, site, masker }: Background): Explanation {
  const task = failure.result ? failure.result.step.name : ''
  const clues = { message: failure.message, task, item: failure.item, misreadings: inventory.misreadings }
  const ranked = rank([...suspectsOf(failure, site.statement), ...sourcesOf(failure.item, settings)], clues)
  const { file, line } = place(failure.span)
  const start = { text: task ? `The task "${masker.text(task)}" fails` : 'Ansible stops', file, line }
  return {
    causes: ranked.map((suspect) => causeOf(suspect, inventory, masker)),
    isFirm: ranked[0]?.isImplicated ?? false,
    chain: [start, ...(ranked[0]?.trail ?? []).map((read) => linkOf(read, masker))],
  }
}
