import type { Impact } from '../explain/impact'
import { impactOf, type History } from '../predict/impact'
import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    impact: { params: History; result: Impact | undefined }
  }
}

export const query: Query<'impact'> = impactOf
