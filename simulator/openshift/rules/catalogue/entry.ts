import type { Finding } from '../../../explain/verdict'

export interface Entry {
  readonly severity: Finding['severity']
  readonly meaning: string
  readonly advice: string
  /** When it is one severity lower, as a clause that follows "where". */
  readonly milder?: string
}

const entry =
  (severity: Entry['severity']) =>
  (meaning: string, advice: string, milder?: string): Entry => ({ severity, meaning, advice, milder })

export const [error, warning, info] = [entry('error'), entry('warning'), entry('info')]
