import { answerLine, type Place, type Reply } from '../training/shell'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    'host-shell': { params: { line: string; place?: Place }; result: Reply }
  }
}

export const query: Query<'host-shell'> = (simulation, { line, place }) => answerLine(simulation, line, place)
