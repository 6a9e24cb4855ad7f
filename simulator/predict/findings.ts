import type { Finding } from '../explain/verdict'
import type { Simulated } from '.'

/** All that is wrong with the inventory and does not stop a task. */
export function findingsOf({ inventory, masker }: Simulated): Finding[] {
  return inventory.misreadings.map(({ id, message, span, name = '', fix }) => ({
    id,
    key: `${id} ${name}`,
    severity: 'warning',
    phase: null,
    message: masker.text(message),
    causes: [{ name, kind: 'variable', file: span.file, line: span.line, column: span.column }],
    fixes: fix ? [fix] : [],
  }))
}
