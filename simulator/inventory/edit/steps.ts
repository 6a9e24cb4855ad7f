import { InputError } from '../../base/errors'
import type { Span } from '../../base/span'
import { pyRepr, type Value } from '../../values'
import { expandHosts, parseAddress } from '../addresses'
import { hostsOfGroup } from '../membership'
import type { Setting } from '../model'
import type { InventoryChange, Owner } from './changes'
import type { Draft } from './draft'
import type { Editor, Listing } from './editor'
import { isolateHost, withPort } from './ranges'

export function carryOut(draft: Draft, change: InventoryChange): void {
  switch (change.kind) {
    case 'set':
      return set(draft, change.owner, change.name, change.value)
    case 'assign':
      return assign(draft, change.name, change.value)
    case 'unset':
      return unset(draft, change.owner, change.name)
    case 'rename':
      return rename(draft, change.name, change.to, change.owner)
    case 'add-host':
      return addHost(draft, change.host, change.group)
    case 'remove-host':
      return removeHost(draft, change.host, change.group)
    case 'rename-host':
      return renameHost(draft, change.host, change.to)
    case 'add-group':
      return addGroup(draft, change.group, change.parent)
  }
}

export const byHand = (span?: Span): InputError =>
  new InputError('As the inventory is written, this edit would change more than was asked. Make it by hand.', span)

const winning = (draft: Draft, owner: Owner, name: string): Setting | undefined =>
  draft.settingsOf(owner).findLast((setting) => setting.name === name)

/** Each place once, though the hosts of a range share one. */
function placesOf(draft: Draft, name: string, owners: readonly Owner[]): Span[] {
  const settings = owners.flatMap((owner) => draft.settingsOf(owner)).filter((setting) => setting.name === name)
  return [...new Map(settings.map(({ span }) => [`${span.file} ${span.line} ${span.column}`, span])).values()]
}

const listingAt = (draft: Draft, span: Span): Listing | undefined =>
  draft.editorOf(span.file).listingAt(draft.offsetOf(span))

const listingsOf = (draft: Draft, host: string): Listing[] =>
  draft.inventory.hosts.get(host)?.spans.flatMap((span) => listingAt(draft, span) ?? []) ?? []

const hasRange = ({ pattern }: Listing): boolean => (parseAddress(pattern)?.host ?? pattern).includes('[')

/** Gives the host a listing of its own where it is in a range. True if it did, since all offsets have then moved. */
function isolated(draft: Draft, listing: Listing | undefined, host: string): boolean {
  if (!listing || !hasRange(listing)) return false
  if (!expandHosts(listing.pattern).names.includes(host)) throw byHand()
  draft.apply(listing.rewrite(isolateHost(listing.pattern, host)))
  return true
}

function set(draft: Draft, owner: Owner, name: string, value: Value): void {
  if (owner.kind === 'group') addGroup(draft, owner.name)
  const span = winning(draft, owner, name)?.span
  const own = owner.kind === 'host' ? listingsOf(draft, owner.name) : []
  const holder = span && owner.kind === 'host' ? listingAt(draft, span) : undefined
  const last = own.at(-1)
  // A later listing of the host alone can overrule a range, which then stays whole.
  if (holder && hasRange(holder) && last && !hasRange(last)) return draft.apply(last.set(name, value))
  if (isolated(draft, holder, owner.name)) return set(draft, owner, name, value)

  const replaced =
    span &&
    (holder?.variables.includes(name) ?? true) &&
    draft.editorOf(span.file).replaceValue(draft.offsetOf(span), value)
  if (replaced) return draft.apply(replaced)
  if (owner.kind === 'group') return draft.apply(editorFor(draft, owner.name).addGroupVariable(owner.name, name, value))
  const alone = own.filter((listing) => !hasRange(listing))
  const listing = holder ?? alone.findLast(({ variables }) => variables.length > 0) ?? alone.at(-1) ?? last
  if (!listing) throw new InputError(`The inventory has no line of its own for the host ${owner.name}.`)
  if (isolated(draft, listing, owner.name)) return set(draft, owner, name, value)
  draft.apply(listing.set(name, value))
}

function assign(draft: Draft, name: string, value: Value): void {
  const { groups, hosts } = draft.inventory
  const sets = (owner: Owner): boolean => winning(draft, owner, name) !== undefined
  const covered = new Set(
    draft.owners
      .filter(sets)
      .flatMap((owner) => (owner.kind === 'host' ? [owner.name] : hostsOfGroup(owner.name, groups))),
  )
  const edits = placesOf(draft, name, draft.owners).map((span) =>
    draft.editorOf(span.file).replaceValue(draft.offsetOf(span), value),
  )
  if (edits.includes(undefined)) throw byHand()
  draft.apply(edits.flatMap((edit) => edit ?? []))
  if (covered.size === hosts.size && edits.length > 0) return

  const size = (group: string): number => draft.settingsOf({ kind: 'group', name: group }).length
  const wide = [...groups.keys()].filter((group) => hostsOfGroup(group, groups).length === hosts.size)
  const fullest = wide.reduce((best, group) => (size(group) > size(best) ? group : best), 'all')
  set(draft, { kind: 'group', name: fullest }, name, value)
}

function unset(draft: Draft, owner: Owner, name: string): void {
  for (let setting; (setting = winning(draft, owner, name));) {
    const { span } = setting
    const listing = owner.kind === 'host' ? listingAt(draft, span) : undefined
    if (isolated(draft, listing, owner.name)) continue
    const isPort = listing && name === 'ansible_port' && !listing.variables.includes(name)
    const edits = isPort ? listing.rewrite([owner.name]) : draft.editorOf(span.file).removeSetting(draft.offsetOf(span))
    if (!edits) throw byHand(span)
    draft.apply(edits)
  }
}

function rename(draft: Draft, name: string, to: string, owner: Owner | undefined): void {
  const spans = placesOf(draft, name, owner ? [owner] : draft.owners)
  if (owner?.kind === 'host' && spans.some((span) => isolated(draft, listingAt(draft, span), owner.name))) {
    return rename(draft, name, to, owner)
  }
  const edits = spans.map((span) => {
    const source = draft.source(span.file)
    const start = draft.offsetOf(span) + (/["']/.test(source.text[draft.offsetOf(span)] ?? '') ? 1 : 0)
    if (!source.text.startsWith(name, start)) throw byHand(span)
    return source.edit(start, start + name.length, to)
  })
  draft.apply(edits)
}

function addHost(draft: Draft, pattern: string, group: string): void {
  const members = new Set(draft.inventory.groups.get(group)?.hosts)
  if (expandHosts(pattern).names.every((name) => members.has(name))) return
  draft.apply(editorFor(draft, group).addHost(group, pattern))
}

function removeHost(draft: Draft, host: string, group: string | undefined): void {
  const owner: Owner = { kind: 'host', name: host }
  const variables = new Map(draft.inventory.hosts.get(host)?.settings.map(({ name, value }) => [name, value]))
  const leaves = (listing: Listing): boolean => group === undefined || listing.group === group
  for (let listing; (listing = listingsOf(draft, host).find(leaves));) {
    if (!isolated(draft, listing, host)) draft.apply(listing.remove())
  }
  for (const [name, value] of draft.inventory.hosts.has(host) ? variables : []) {
    const left = draft.settingsOf(owner).findLast((setting) => setting.name === name)
    const inVarsFile = left && !draft.inventory.formats.has(left.span.file)
    if (!left || (!inVarsFile && pyRepr(left.value) !== pyRepr(value))) set(draft, owner, name, value)
  }
}

function renameHost(draft: Draft, host: string, to: string): void {
  if (draft.inventory.hosts.has(to)) throw new InputError(`The inventory already has the host ${to}.`)
  for (let listing; (listing = listingsOf(draft, host)[0]);) {
    if (!isolated(draft, listing, host))
      draft.apply(listing.rewrite([withPort(to, parseAddress(listing.pattern)?.port)]))
  }
}

function addGroup(draft: Draft, group: string, parent?: string): void {
  const { groups } = draft.inventory
  if (parent !== undefined && !groups.get(parent)?.children.includes(group)) {
    draft.apply(editorFor(draft, parent).addChild(parent, group, !groups.has(group)))
  } else if (!groups.has(group)) draft.apply(editorFor(draft, group).addGroup(group))
}

/** The last file that names the group, or else the last file. */
function editorFor(draft: Draft, group: string): Editor {
  const { groups, formats } = draft.inventory
  const file = groups.get(group)?.spans.at(-1)?.file ?? [...formats.keys()].at(-1)
  if (file === undefined) throw new InputError('There is no inventory file to edit.')
  return draft.editorOf(file)
}
