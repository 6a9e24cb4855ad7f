import { InputError } from '../base/errors'
import type { Span } from '../base/span'
import { isDict, pyStr, UnsafeText, type Dict, type Value } from '../values'
import { entrySpan } from '../yaml'
import type { InventoryBuilder } from './builder'
import { assignmentsOf, keySpan } from './settings'

/** What a dynamic inventory script or `ansible-inventory --list` prints has lists where a YAML inventory has mappings. */
export const isScriptOutput = (data: Dict): boolean =>
  data.has('_meta') ||
  [...data.values()].some((body) =>
    (isDict(body) ? [body.get('hosts'), body.get('children')] : [body]).some(Array.isArray),
  )

/** Reads that output as Ansible's script plugin does. */
export function readScriptOutput(data: Dict, builder: InventoryBuilder, around: Span): void {
  const listed = new Set<string>()
  for (const [key, written] of data) {
    if (key === '_meta') continue
    const [group, span] = [pyStr(key), keySpan(data, key, around)]
    const body = asGroup(group, written)
    builder.addGroup(group, span)
    for (const [host, place] of names(body.get('hosts'), span)) {
      builder.addHosts({ names: [host] }, group, place)
      listed.add(host)
    }
    for (const assignment of assignmentsOf(mapping(body.get('vars'), span), span)) builder.set(group, assignment)
    for (const [child, place] of names(body.get('children'), span)) {
      builder.addGroup(child, place)
      builder.addChild(group, child, place)
    }
  }

  const hostVars = mapping(mapping(data.get('_meta'), around).get('hostvars'), around)
  for (const host of listed) {
    const span = keySpan(hostVars, host, around)
    for (const assignment of assignmentsOf(mapping(hostVars.get(host), span), span)) builder.set(host, assignment)
  }
}

/** A bare list is the group's hosts. A mapping with none of the three keys is one host's variables. */
function asGroup(name: string, body: Value): Dict {
  if (!isDict(body)) return new Map([['hosts', body]])
  if (['hosts', 'vars', 'children'].some((key) => body.has(key))) return body
  return new Map<Value, Value>([
    ['hosts', [name]],
    ['vars', body],
  ])
}

function names(list: Value | undefined, span: Span): [string, Span][] {
  if (list === undefined) return []
  if (!Array.isArray(list)) throw new InputError('"hosts" and "children" must be lists of names here.', span)
  return list.map((item, index) => [
    item instanceof UnsafeText ? item.text : pyStr(item),
    entrySpan(list, index) ?? span,
  ])
}

function mapping(value: Value | undefined, span: Span): Dict {
  if (value === undefined || isDict(value)) return value ?? new Map()
  throw new InputError('Variables must be a mapping of names to values.', span)
}
