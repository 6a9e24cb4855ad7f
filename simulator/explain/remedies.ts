import { didYouMean } from '../base/text'
import type { Inventory, Setting } from '../inventory'
import type { InventoryChange } from '../inventory/edit'
import type { Cause, Failure } from './verdict'

/** A fix, before it is turned into edits of the user's text. */
export interface Remedy {
  readonly title: string
  readonly changes: readonly InventoryChange[]
}

/** What a remedy is chosen by. */
export interface Symptoms extends Pick<Failure, 'causes' | 'message' | 'hosts' | 'task'> {
  readonly inventory: Inventory
  /** All that the inventory sets. */
  readonly settings: readonly Setting[]
}

/** The setting that a cause points at. */
export const settingOf = ({ settings }: Symptoms, { name, file, line }: Cause): Setting | undefined =>
  settings.find(({ name: set, span }) => set === name && span.file === file && span.line === line)

export function setting(
  { name, owner }: Setting,
  value: Extract<InventoryChange, { kind: 'set' }>['value'],
): InventoryChange[] {
  return owner.kind === 'extra' ? [] : [{ kind: 'set', owner: { kind: owner.kind, name: owner.name }, name, value }]
}

/** A value that is one slip away from one that the message offers. */
function mistypedValue(symptoms: Symptoms, cause: Cause): Remedy[] {
  const set = settingOf(symptoms, cause)
  if (typeof set?.value !== 'string' || cause.value === undefined) return []
  // A word in capitals is the message's prose, and not a value that it offers.
  const offered = symptoms.message.match(/[\w/-]+(?:\.[\w/-]+)*/g)?.filter((word) => /^[a-z\d].../.test(word)) ?? []
  const meant = didYouMean(set.value, offered)
  return meant ? [{ title: `Change ${set.name} to ${meant}`, changes: setting(set, meant) }] : []
}

/** A variable that is missing, where the inventory sets one of nearly that name. */
function mistypedName({ settings, message }: Symptoms, { name, kind }: Cause): Remedy[] {
  if (kind !== 'missing-variable' || !message.includes(name) || settings.some((set) => set.name === name)) return []
  const typed = didYouMean(name, new Set(settings.map((set) => set.name)))
  return typed ? [{ title: `Rename ${typed} to ${name}`, changes: [{ kind: 'rename', name: typed, to: name }] }] : []
}

/** The remedies that need no knowledge of what the playbooks install. */
export const generalRemedies = (symptoms: Symptoms): Remedy[] =>
  symptoms.causes.slice(0, 2).flatMap((cause) => [...mistypedValue(symptoms, cause), ...mistypedName(symptoms, cause)])
