import { AnsibleError } from '../../base/errors'
import { compileRegex, regexEscape, unescapeText } from '../../values'
import { known } from '../arguments'
import { concatenate, textOf, type Content } from '../content'
import { Options } from './options'
import { inputLines, lines, noSuchFile, type Invocation, type Output, type Program } from './program'

function cat(run: Invocation): Output | undefined {
  const options = new Options(run.words)
  if (!options.only(/^$/)) return undefined
  let stdout: Content = options.operands.length > 0 ? '' : (run.input ?? '')
  for (const word of options.operands) {
    const file = run.task.open(run.path(word))
    if (!file) return noSuchFile(run, word)
    stdout = concatenate(stdout, run.task.contentOf(file, word))
  }
  return { stdout }
}

function echo({ words }: Invocation): Output | undefined {
  if (/^-[ne]*e/.test(words[0] ?? '')) return undefined
  return words[0] === '-n' ? { stdout: words.slice(1).join(' ') } : lines([words.join(' ')])
}

function printf({ words: [format = '', ...values] }: Invocation): Output | undefined {
  const slots = format.match(/%./g) ?? []
  if (slots.some((slot) => slot !== '%s') || values.length > slots.length) return undefined
  return { stdout: unescapeText(format).replace(/%s/g, () => values.shift() ?? '') }
}

function grep(run: Invocation): Output | undefined {
  const options = new Options(run.words, /^-e$/)
  const patterns = options.has('-e') ? options.values('-e') : options.operands.splice(0, 1)
  const input = options.only(/^-[eqvicsEF]+$/) ? inputLines(run, options.operands) : undefined
  if (!input || options.operands.length > 1 || patterns.some((pattern) => pattern.includes('[:'))) return undefined
  // In grep's basic syntax these characters are plain, and special only after a backslash.
  const fromBasic = (pattern: string): string =>
    pattern.replace(/\\?[(){}|+?]/g, (part) => (part.length > 1 ? part.slice(1) : `\\${part}`))
  const sources = options.has('-E') ? patterns : patterns.map(options.has('-F') ? regexEscape : fromBasic)
  try {
    const regex = compileRegex(sources.join('|'), options.has('-i') ? 'i' : '')
    const found = input.filter((line) => regex.test(line) !== options.has('-v'))
    const shown = options.has('-q') ? [] : options.has('-c') ? [String(found.length)] : found
    return { ...lines(shown), rc: found.length > 0 ? 0 : 1 }
  } catch (error) {
    if (error instanceof AnsibleError) return undefined
    throw error
  }
}

function headOrTail(run: Invocation): Output | undefined {
  const options = new Options(
    run.words.map((word) => word.replace(/^-n?(\d+)$/, '-n=$1')),
    /^-n$/,
  )
  const [input, count] = [inputLines(run, options.operands), options.value('-n') ?? '10']
  if (!input || !options.only(/^-n$/) || !/^[1-9]\d*$/.test(count)) return undefined
  return lines(run.name === 'head' ? input.slice(0, Number(count)) : input.slice(-Number(count)))
}

/** Only programs that print one field. */
function awk(run: Invocation): Output | undefined {
  const [script = '', ...files] = run.words
  const field = /^\{\s*print\s+\$([1-9])\s*;?\s*\}$/.exec(script)?.[1]
  const input = field ? inputLines(run, files) : undefined
  return input && lines(input.map((line) => line.trim().split(/\s+/)[Number(field) - 1] ?? ''))
}

function cut(run: Invocation): Output | undefined {
  const options = new Options(
    run.words.map((word) => word.replace(/^(-[df])(.+)$/, '$1=$2')),
    /^-[df]$/,
  )
  const [separator, field] = [options.value('-d') ?? '\t', Number(options.value('-f'))]
  const input = field > 0 ? inputLines(run, options.operands) : undefined
  return (
    input && lines(input.map((line) => (line.includes(separator) ? (line.split(separator)[field - 1] ?? '') : line)))
  )
}

function countLines(run: Invocation): Output | undefined {
  const input = String(run.words) === '-l' ? inputLines(run, []) : undefined
  return input && lines([String(input.length)])
}

function base64(run: Invocation): Output | undefined {
  const options = new Options(run.words, /^(-w|--wrap)$/)
  const read = cat({ ...run, words: options.operands })
  if (read?.stdout === undefined) return read
  const text = known(textOf(read.stdout))
  if (options.has('-d', '--decode')) return { stdout: Buffer.from(text, 'base64').toString() }
  const encoded = Buffer.from(text).toString('base64')
  const unwrapped = options.value('-w', '--wrap') === '0' || run.words.includes('-w0')
  return unwrapped ? { stdout: encoded } : lines(encoded.match(/.{1,76}/g) ?? [])
}

export const TEXT_PROGRAMS: Readonly<Record<string, Program>> = {
  cat,
  echo,
  printf,
  grep,
  head: headOrTail,
  tail: headOrTail,
  awk,
  cut,
  wc: countLines,
  base64,
}
