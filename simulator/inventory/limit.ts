import { InputError } from '../base/errors'
import { resolveFrom } from '../base/paths'
import { CURLY_QUOTES, INVISIBLE, Source, type Loader } from '../yaml'
import { splitPattern } from './patterns'

/** Ansible takes each line for one term, and only warns where that matches no host. */
function misreading(line: string): string | undefined {
  if (line.startsWith('\ufeff')) return 'has a byte-order mark'
  if (line.trim().startsWith('#')) return undefined
  if (line.trim().search(INVISIBLE) >= 0) return 'has an invisible character'
  if (line.search(CURLY_QUOTES) >= 0 || /^\s*["']/.test(line)) return 'has quotes'
  if (splitPattern(line).length > 1 || /,\s*$/.test(line)) return 'is not one host or group alone'
  return undefined
}

function termsIn(path: string, loader: Loader): string[] {
  const source = new Source(path, loader.text(path))
  const terms = source.lines().flatMap(({ text, start, end }) => {
    const fault = misreading(text)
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
