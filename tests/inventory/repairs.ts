import { expect } from 'vitest'
import { edited, read, refusal } from './support'

export const VARS = '[a]\nh\n[a:vars]\n'
export const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')
export const vars = (text: string | Uint8Array) => ({ hosts: '[a]\nh\n', 'group_vars/a.yml': text })
const last = <T>(tree: Record<string, T>) => Object.values(tree).at(-1)
export const asTree = (input) => (typeof input === 'string' || input instanceof Uint8Array ? { hosts: input } : input)

/** What is wrong, the file, the true line, part of the message, and the file after the fix. */
export type Refused = [string, unknown, number, string, string?]
/** What is wrong, the file, the misreading, its line, and the file after the fix. */
export type Misread = [string, unknown, string, number, string?]

function expectRepair(tree, fix, mended) {
  expect(fix && last(edited(tree, fix.edits))).toBe(mended)
  if (fix) expect(read(edited(tree, fix.edits)).misreadings).toEqual([])
}

export function expectRefused([, input, line, cause, mended]: Refused) {
  const { span, message, fix } = refusal(() => read(asTree(input)))
  expect({ line: span?.line, message }).toEqual({ line, message: expect.stringContaining(cause) })
  expectRepair(asTree(input), fix, mended)
}

export function expectMisread([, input, id, line, mended]: Misread) {
  const { misreadings } = read(asTree(input))
  expect(misreadings).toMatchObject([{ id, span: { line } }])
  expectRepair(asTree(input), misreadings[0].fix, mended)
}
