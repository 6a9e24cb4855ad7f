import type { Masker } from '../../base/secrets'
import { literalEval, toJs } from '../../values'
import type { Json, RecordingEvent } from '../format'
import { maskJson, secretsIn } from '../redact'
import type { Writable } from './result-line'

/** A label such as `{u'name': u'ldap', u'bindPassword': u'x'}` is Python's spelling of the item. */
const itemOf = (label: string): Json =>
  /^[{[].*(?:pass|secret|token|key|cred)/is.test(label) ? (toJs(literalEval(label) ?? null) as Json) : null

/** Masks in place. All of the log is searched first, since a secret may show bare before it shows under its name. */
export function dropSecrets(
  runs: readonly Writable<RecordingEvent>[][],
  masker: Masker,
  noticed: Iterable<string>,
): void {
  const labels = new Set<string>()
  const results: Json[] = []
  for (const events of runs) {
    for (const event of events) {
      if (event.event !== 'item' && event.event !== 'result') continue
      if (event.result) results.push(event.result)
      if (typeof event.item === 'string') labels.add(event.item)
    }
  }
  for (const secret of [...noticed, ...secretsIn([results, [...labels].map(itemOf)])]) masker.add(secret)

  const masked = new Map<string, string>()
  const mask = (text: string): string => {
    let known = masked.get(text)
    if (known === undefined) masked.set(text, (known = masker.text(text)))
    return known
  }
  for (const events of runs) {
    for (const event of events) {
      if (event.event === 'item' || event.event === 'result') {
        if (event.result) event.result = maskJson(masker, event.result)
        if (typeof event.item === 'string') event.item = mask(event.item)
      } else if (event.event === 'task' || event.event === 'play') event.name = mask(event.name)
      else if (event.event === 'abort') event.message = mask(event.message)
      else if (event.event === 'report') event.lines = event.lines.map(mask)
    }
  }
}
