import type { Query } from './registry'

declare module './registry' {
  interface Queries {
    'without-secrets': { params: readonly string[]; result: string[] }
  }
}

/** Texts with the inventory's secrets masked. */
export const query: Query<'without-secrets'> = ({ masker }, texts) => texts.map((text) => masker.text(text))
