import type { Format } from '../format'

export const format: Format = (verdict) => JSON.stringify(verdict, null, 2)
