import { distance } from 'fastest-levenshtein'

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true })

/** UTF-8, as Ansible reads it. A byte-order mark is kept, because what it means is for each format to say. */
export const decodeText = (bytes: Uint8Array): string => utf8.decode(bytes)

/** Whether a file that begins so is a script or a Linux binary. */
export const isProgram = (text: string): boolean => text.startsWith('#!') || text.startsWith('\x7fELF')

/** Two letters that changed places count as one slip. */
export function slips(typed: string, meant: string): number {
  const edits = distance(typed, meant)
  return edits === 2 && [...typed].sort().join('') === [...meant].sort().join('') ? 1 : edits
}

/** The candidate that `name` is most likely a slip for. */
export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined
  let limit = Math.min(3, Math.ceil(name.length / 4))
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > limit) continue
    const edits = slips(name.toLowerCase(), candidate.toLowerCase())
    if (edits <= limit) [best, limit] = [candidate, edits - 1]
  }
  return best
}

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text

export const some = (names: readonly string[], most = 4): string =>
  names.length > most ? `${names.slice(0, most - 1).join(', ')} and ${names.length - most + 1} more` : names.join(', ')

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** Names and messages are the user's text, and must not steer a terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, ' ')
