export const count = (amount: number, noun: string, nouns = `${noun}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? noun : nouns}`

/** For a column: `45s`, `3m 20s`, `1h 05m`. */
export function shortDuration(seconds: number): string {
  const whole = Math.round(seconds)
  const padded = (amount: number): string => String(amount % 60).padStart(2, '0')
  if (whole < 60) return whole < 1 ? '<1s' : `${whole}s`
  const minutes = Math.floor(whole / 60)
  return minutes < 60 ? `${minutes}m ${padded(whole)}s` : `${Math.floor(minutes / 60)}h ${padded(minutes)}m`
}

/** For a sentence: `about 19 minutes`. */
export const roughDuration = (seconds: number): string =>
  `about ${seconds < 90 ? count(Math.max(1, Math.round(seconds)), 'second') : count(Math.round(seconds / 60), 'minute')}`

const RELATIVE = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

export function timeAgo(time: string | number): string {
  const minutes = (Date.now() - new Date(time).getTime()) / 60_000
  if (minutes < 1) return 'just now'
  if (minutes < 60) return RELATIVE.format(-Math.floor(minutes), 'minute')
  if (minutes < 24 * 60) return RELATIVE.format(-Math.floor(minutes / 60), 'hour')
  return RELATIVE.format(-Math.floor(minutes / (24 * 60)), 'day')
}

export const dateTime = (time: string | number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })

export const fileName = (path: string): string => path.slice(path.search(/[^/\\]*$/))

export const folderOf = (path: string): string => path.replace(/[/\\][^/\\]*$/, '')

/** The path from the first of the folders that holds it. */
export function pathFrom(folders: readonly string[], path: string): string {
  const folder = folders.find((candidate) => path.startsWith(`${candidate}/`))
  return folder === undefined ? path : path.slice(folder.length + 1)
}

/** Where a `file:line` from the tree's root is. */
export function placeOf(root: string, path: string | null | undefined): { file: string; line: number } | undefined {
  const [, file, line] = /^(.+):(\d+)$/.exec(path ?? '') ?? []
  return file ? { file: /^(\/|[A-Za-z]:\/)/.test(file) ? file : `${root}/${file}`, line: Number(line) } : undefined
}

/** `a, b and 8 more`. */
export const someOf = (names: readonly string[], shown = 2): string =>
  names.length > shown + 1
    ? `${names.slice(0, shown).join(', ')} and ${(names.length - shown).toLocaleString('en')} more`
    : names.join(', ')

/** The first few of some sentences, and one more that counts the rest. */
export const firstOf = (sentences: readonly string[], shown = 3): readonly string[] =>
  sentences.length > shown + 1
    ? [...sentences.slice(0, shown), `There are ${(sentences.length - shown).toLocaleString('en')} more.`]
    : sentences

/** Whether each word of a search is somewhere in the text. */
export function matches(search: string, text: string): boolean {
  const lowered = text.toLowerCase()
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lowered.includes(word))
}
