import { InputError } from '../base/errors'
import { resolveFrom } from '../base/paths'
import { PASTED, type Line, type Loader, type Source } from '../yaml'
import { splitPattern } from './patterns'

/** Ansible takes each line for one term, and only warns where that matches no host. */
function misreading(source: Source, { text: line, start, end }: Line): string | undefined {
  if (line.startsWith('\ufeff')) return 'has a byte-order mark'
  if (line.trim().startsWith('#')) return undefined
  const term = { start: start + line.search(/\S|$/), end: end - (line.length - line.trimEnd().length) }
  const pasted = PASTED.find(({ edits }) => edits(source, term).length > 0)
  if (pasted) return `has ${pasted.what}`
  if (/^\s*["']/.test(line)) return 'has quotes'
  if (splitPattern(line).length > 1 || /,\s*$/.test(line)) return 'is not one host or group alone'
  return undefined
}

function termsIn(path: string, loader: Loader): string[] {
  const source = loader.source(path)
  const terms = source.lines().flatMap((line) => {
    const { text, start, end } = line
    const fault = misreading(source, line)
    if (fault) throw new InputError(`This line ${fault}, so Ansible would leave it out.`, source.span(start, end))
    return /^\s*(#|$)/.test(text) ? [] : [text.trim()]
  })
  if (terms.length > 0) return terms
  throw new InputError('This file names no host. Given an empty one, Ansible runs on every host.', source.span(0))
}

/** The pattern of `--limit`, with each `@FILE` in it read. */
export function expandLimit(limit: string | undefined, loader: Loader, workingFolder: string): string | undefined {
  if (!limit?.includes('@')) return limit
  // A colon or a space in a path must not split it, so commas alone part the terms.
  return splitPattern(`${limit},`)
    .flatMap((term) => (term.startsWith('@') ? termsIn(resolveFrom(workingFolder, term.slice(1)), loader) : [term]))
    .join(',')
}
