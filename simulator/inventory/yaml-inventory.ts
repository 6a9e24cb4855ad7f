import { InputError } from '../base/errors'
import type { Span } from '../base/span'
import { didYouMean } from '../base/text'
import { isDict, pyStr, truthy, type Dict, type Value } from '../values'
import { entryOf, layoutOf } from '../yaml'
import { expandHosts } from './addresses'
import type { InventoryBuilder } from './builder'
import { notVariables } from './not-variables'
import { assignmentsOf, isEmptyOrMapping, keySpan } from './settings'

const SECTIONS = ['hosts', 'vars', 'children']

/** Ansible's YAML plugin. `groups` maps each group's name to its hosts, vars and children. */
export function readYamlGroups(groups: Dict, builder: InventoryBuilder, around: Span, parent?: string): void {
  for (const [key, body] of groups) {
    const span = keySpan(groups, key, around)
    const name = nameOf(key, 'group', span)
    if (isEmptyOrMapping(body)) {
      builder.addGroup(name, span)
      if (body) readGroup(name, body, builder, span)
    } else {
      const message = `The group "${name}" must hold "hosts:", "vars:" or "children:".`
      if (parent && !builder.groups.has(name)) throw new InputError(message, span)
      builder.misreadings.push({
        id: 'key-skipped',
        severity: 'warning',
        message: `${message} Ansible skips it.`,
        span,
        name,
      })
    }
    if (parent) builder.addChild(parent, name, span)
  }
}

function readGroup(group: string, body: Dict, builder: InventoryBuilder, around: Span): void {
  for (const [key, written] of body) {
    const span = keySpan(body, key, around)
    const section = pyStr(key)
    const entries = typeof written === 'string' ? new Map([[written, null]]) : written
    if (!SECTIONS.includes(section)) skipKey(group, body, section, builder, span)
    else if (!isEmptyOrMapping(entries)) throw notAMapping(group, section, entries, span)
    else if (entries === null) continue
    else if (section === 'children') readYamlGroups(entries, builder, span, group)
    else if (section === 'hosts') readHosts(group, entries, builder, span)
    else for (const assignment of assignmentsOf(entries, span)) builder.set(group, assignment)
  }
}

function readHosts(group: string, hosts: Dict, builder: InventoryBuilder, around: Span): void {
  for (const [key, variables] of hosts) {
    const span = keySpan(hosts, key, around)
    const pattern = nameOf(key, 'host', span)
    if (truthy(variables) && !isDict(variables)) {
      const rule = `The variables of "${pattern}" must be "name: value" lines, indented under it.`
      const [source, entry] = [layoutOf(hosts)?.source, entryOf(hosts, key)]
      if (!source || !entry) throw new InputError(rule, span)
      throw notVariables(rule, source, { start: entry.valueStart, end: entry.end })
    }
    if (/\s/.test(pattern)) {
      const message = `Ansible reads this as one host whose name has spaces. End each host's name with ":".`
      builder.misreadings.push({ id: 'odd-host-name', severity: 'warning', message, span })
    }
    builder.addHosts(expandHosts(pattern, span), group, span, isDict(variables) ? assignmentsOf(variables, span) : [])
  }
}

function nameOf(key: Value, kind: string, span: Span): string {
  if (typeof key === 'string' && key !== '') return key
  throw new InputError(
    `A ${kind}'s name must be text, and YAML reads this one as ${pyStr(key)}. Put it in quotes.`,
    span,
  )
}

function skipKey(group: string, body: Dict, name: string, builder: InventoryBuilder, span: Span): void {
  const [meant, entry] = [didYouMean(name, SECTIONS), entryOf(body, name)]
  const message = `Ansible skips "${name}" in the group "${group}": a group holds only "hosts", "vars" and "children".`
  const fix =
    meant && entry ? layoutOf(body)?.source.fix(`Write "${meant}"`, entry.start, entry.keyEnd, meant) : undefined
  builder.misreadings.push({ id: 'key-skipped', severity: 'warning', message, span, name, fix })
}

function notAMapping(group: string, section: string, value: Value, span: Span): InputError {
  const layout = layoutOf(value)
  const message = `"${section}" of the group "${group}" must be a mapping${layout ? ', and not a list' : ''}.`
  if (!layout || layout.flow) return new InputError(message, span)
  const { source, entries } = layout
  const edits = entries.flatMap((entry) => {
    const dash = source.text.lastIndexOf('-', entry.start - 1)
    const colon = isDict(entry.value) ? [] : [source.edit(entry.end, entry.end, ':')]
    return [source.edit(dash, dash + 1, ' '), ...colon]
  })
  return new InputError(message, span, { title: 'Write the list as a mapping', edits })
}
