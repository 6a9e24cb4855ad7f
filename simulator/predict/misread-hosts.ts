import { withSourceLine } from '../explain/source-line'
import type { Cause, Failure } from '../explain/verdict'
import type { Simulated } from '.'
import { withoutSecretEdits } from './fixes'

/**
 * A host whose name was misread cannot be reached, and no read of the task leads to its line. This blames that line,
 * with one fix for all the failed hosts that need the same. Undefined where no name was misread.
 */
export function blamingHostNames({ inventory, loader, masker }: Simulated, failure: Failure): Failure | undefined {
  const listings = failure.hosts.flatMap((host) => inventory.hosts.get(host)?.spans ?? [])
  const lines = new Set(listings.map(({ file, line }) => `${file}:${line}`))
  // In YAML, a misreading of a host's key bears that name. In INI it bears none.
  const misread = inventory.misreadings.filter(
    ({ name, span }) => (!name || inventory.hosts.has(name)) && lines.has(`${span.file}:${span.line}`),
  )
  if (!misread[0]) return undefined
  const { message, span, fix } = misread[0]
  const { file, line, column } = span
  const cause: Cause = { name: 'inventory', kind: 'site', file, line, column }
  const edits = misread.flatMap((other) => (other.fix?.title === fix?.title ? (other.fix?.edits ?? []) : []))
  return {
    ...failure,
    causes: [withSourceLine(cause, loader, masker)],
    chain: [...failure.chain, { text: masker.text(message), file, line }],
    fixes: withoutSecretEdits(fix ? [{ ...fix, edits }] : [], masker),
  }
}
