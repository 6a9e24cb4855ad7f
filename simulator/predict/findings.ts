import type { Finding, Risk } from '../explain/verdict'
import type { Simulated } from '.'

/** A risk is an error, since an install that failed there last time is not known to pass. */
const fromRisk = ({ key, phase, message, changed }: Risk): Finding => ({
  id: 'recorded-failure',
  key,
  severity: 'error',
  phase,
  message,
  causes: changed.map((name) => ({ name, kind: 'variable' })),
  fixes: [],
})

/** All that is wrong with the inventory and does not stop a task. */
export function findingsOf({ inventory, masker }: Simulated, risks: readonly Risk[]): Finding[] {
  const misread: Finding[] = inventory.misreadings.map(({ id, message, span, name = '', fix }) => ({
    id,
    key: `${id} ${name}`,
    severity: 'warning',
    phase: null,
    message: masker.text(message),
    causes: [{ name, kind: 'variable', file: span.file, line: span.line, column: span.column }],
    fixes: fix ? [fix] : [],
  }))
  return [...risks.map(fromRisk), ...misread]
}
