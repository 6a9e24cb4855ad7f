import { COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, type Event } from 'js-yaml'
import type { Stretch } from './source'

/**
 * The offset of the first tab that the YAML standard allows and Ansible's parser, libyaml, does not: before a comment,
 * on an empty line, after a dash, or at the start of a block's first line.
 */
export function findRefusedTab(text: string, events: readonly Event[]): number | undefined {
  if (!text.includes('\t')) return undefined
  const allowed = stretchesWithTabs(text, events)
  let next = 0
  for (const { 0: found, index } of text.matchAll(/^[ -]*\t/gm)) {
    const at = index + found.length - 1
    while (next < allowed.length && allowed[next]!.end <= at) next++
    if (!found.startsWith('---') && at < (allowed[next]?.start ?? Infinity)) return at
  }
  return undefined
}

function stretchesWithTabs(text: string, events: readonly Event[]): Stretch[] {
  const stretches: Stretch[] = []
  const after = (pattern: RegExp, offset: number): number => {
    pattern.lastIndex = offset
    return pattern.test(text) ? pattern.lastIndex : offset
  }
  let [flowDepth, flowStart, last] = [0, 0, 0]
  for (const event of events) {
    if (event.type === EVENT_ID.SCALAR && event.valueStart >= 0) {
      last = event.valueEnd
      if (flowDepth > 0) continue
      const block = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK
      const start = block ? after(/[ \r\n]*[^]/y, event.valueStart) : event.valueStart
      // Looking for more of a plain scalar, libyaml passes over the indented tabs that follow it.
      const end = event.style === SCALAR_STYLE.PLAIN ? after(/(?:[ \t]|[\r\n](?!\t))*/y, last) : last
      stretches.push({ start, end })
    } else if (
      'style' in event &&
      event.type !== EVENT_ID.SCALAR &&
      (flowDepth > 0 || event.style === COLLECTION_STYLE.FLOW)
    ) {
      if (flowDepth++ === 0) flowStart = event.start
      last = event.start
    } else if (event.type === EVENT_ID.POP && flowDepth > 0 && --flowDepth === 0) {
      stretches.push({ start: flowStart, end: after(/["'[{]?[\s,\]}]*[\]}]/y, last) })
    }
  }
  return stretches
}
