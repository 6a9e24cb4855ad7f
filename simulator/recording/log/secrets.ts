import type { Masker } from '../../base/secrets'
import { literalEval, toJs } from '../../values'
import type { Json, RecordingEvent } from '../format'
import { maskJson, secretsIn } from '../redact'

/** A label such as `{u'name': u'ldap', u'bindPassword': u'x'}` is Python's spelling of the item. */
function itemOf(label: Json | undefined): Json {
  if (typeof label !== 'string' || !/^[{[].*(?:pass|secret|token|key|cred)/is.test(label)) return null
  return toJs(literalEval(label) ?? null) as Json
}

/** Masks in place. All of the log is searched first, since a secret may show bare before it shows under its name. */
export function dropSecrets(runs: readonly RecordingEvent[][], masker: Masker, noticed: Iterable<string>): void {
  const events = runs.flat()
  const results = events.flatMap((event) =>
    (event.event === 'item' || event.event === 'result') && (event.result ?? event.item) !== undefined ? event : [],
  )
  const values = results.flatMap(({ result, item }) => [result ?? null, itemOf(item)])
  for (const secret of [...noticed, ...secretsIn(values)]) masker.add(secret)

  const masked = new Map<string, string>()
  const mask = (text: string): string => {
    let known = masked.get(text)
    if (known === undefined) masked.set(text, (known = masker.text(text)))
    return known
  }
  for (const event of results) {
    if (event.result) Object.assign(event, { result: maskJson(masker, event.result) })
    if (typeof event.item === 'string') Object.assign(event, { item: mask(event.item) })
  }
  for (const event of events) {
    if (event.event === 'task' || event.event === 'play') Object.assign(event, { name: mask(event.name) })
    else if (event.event === 'abort') Object.assign(event, { message: mask(event.message) })
    else if (event.event === 'report') Object.assign(event, { lines: event.lines.map(mask) })
  }
}
