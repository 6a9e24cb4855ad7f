export interface Word {
  readonly text: string
  /** Whether it has a `*` or `?` outside quotes. */
  readonly isPattern: boolean
}

export interface SimpleCommand {
  readonly words: Word[]
  /** `<` */
  input?: string
  /** `>` and `>>` */
  output?: { readonly path: string; readonly append: boolean }
}

export interface Pipeline {
  /** What joins it to the pipeline before it. */
  readonly after: ';' | '&&' | '||'
  readonly commands: SimpleCommand[]
}

type Joint = Pipeline['after'] | '|'

const TOKEN =
  /[ \t]+|\\\n|#.*|(&&|\|\||[|;\n])|(\d?>&\d|[2&]>>?|1?>>?|<)|((?:[^\s|&;<>()`'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+)/sy
const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|[^'"\\]+/gs
const EXPANSION = /(^|[^\\])(\$[\w{(?@]|`)/
const KEYWORDS = /^(if|for|while|until|case|function|cd|export|source|eval|exec|exit|\.|!|\{|\[\[)$/

/**
 * Reads the plain part of the shell's language: words, pipes, lists and redirections.
 * Undefined for a line with more, such as a variable, a substitution or a loop.
 */
export function parseLine(line: string): Pipeline[] | undefined {
  const pipelines: Pipeline[] = []
  let after = ';' as Joint
  let command: SimpleCommand | undefined
  let redirection: string | undefined
  for (let position = 0; position < line.length;) {
    TOKEN.lastIndex = position
    const [token, operator, arrow, source] = TOKEN.exec(line) ?? []
    if (token === undefined || (arrow && redirection)) return undefined
    position += token.startsWith('#') ? (token.split('\n')[0] ?? token).length : token.length
    if (operator && command) [after, command] = [operator === '\n' ? ';' : (operator as Joint), undefined]
    if (arrow && !/&\d/.test(arrow)) redirection = arrow
    if (source === undefined) continue

    const word = readWord(source)
    if (!word || (!command && KEYWORDS.test(source))) return undefined
    if (!command) {
      command = { words: [] }
      if (after === '|') pipelines.at(-1)?.commands.push(command)
      else pipelines.push({ after, commands: [command] })
    }
    if (redirection === undefined) command.words.push(word)
    else if (redirection === '<') command.input = word.text
    else if (!redirection.startsWith('2')) command.output = { path: word.text, append: redirection.endsWith('>>') }
    redirection = undefined
  }
  return pipelines
}

function readWord(source: string): Word | undefined {
  let [text, isPattern] = ['', false]
  for (const [piece, single, double, escaped] of source.matchAll(PIECE)) {
    if (single !== undefined) text += single
    else if (escaped !== undefined) text += escaped === '\n' ? '' : escaped
    else if (EXPANSION.test(double ?? piece)) return undefined
    else if (double !== undefined) text += double.replace(/\\(["\\$`])|\\\n/g, '$1')
    else [text, isPattern] = [text + piece, isPattern || /[*?]/.test(piece)]
  }
  return { text, isPattern }
}
