import { CLUSTER_FINDINGS } from './cluster'
import type { Entry } from './entry'
import { HOST_FINDINGS } from './hosts'
import { MISREADINGS } from './misreadings'
import { VARIABLE_FINDINGS } from './variables'

export type { Entry }

/** By the headings of docs/findings.md. */
export const SECTIONS = {
  'The cluster': CLUSTER_FINDINGS,
  'Hosts and groups': HOST_FINDINGS,
  Variables: VARIABLE_FINDINGS,
  'What Ansible misreads': MISREADINGS,
}

/** Every finding, by its id. An id never changes, since users silence findings by it. */
export const CATALOGUE = { ...CLUSTER_FINDINGS, ...HOST_FINDINGS, ...VARIABLE_FINDINGS, ...MISREADINGS }

export type FindingId = keyof typeof CATALOGUE

export const severityOf = ({ severity, milder }: Entry, mild = false): Entry['severity'] =>
  mild && milder ? (severity === 'error' ? 'warning' : 'info') : severity
