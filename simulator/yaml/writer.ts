const ESCAPES: Readonly<Record<string, string>> = {
  '\0': '0',
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '\x1b': 'e',
  '"': '"',
  '\\': '\\',
  '\x85': 'N',
  '\xa0': '_',
  '\u2028': 'L',
  '\u2029': 'P',
}

/** Lays text out in lines, breaking them where PyYAML's emitter does. */
export class Writer {
  text = ''
  private column = 0
  /** Whether the last thing written separates, and whether the line holds only indentation and dashes. */
  private spaced = true
  private blank = true

  constructor(private readonly width: number) {}

  get atIndent(): boolean {
    return this.blank
  }

  get pastWidth(): boolean {
    return this.column > this.width
  }

  /** Writes straight after what came before. */
  append(text: string): void {
    this.text += text
    this.column += [...text].length
    this.spaced = this.blank = false
  }

  word(text: string): void {
    this.append(this.spaced ? text : ` ${text}`)
  }

  bracket(text: string): void {
    this.word(text)
    this.spaced = true
  }

  /** `-`, `?` or `:` at the start of a line, which a nested block may follow on the same line. */
  bullet(text: string): void {
    this.word(text)
    this.blank = true
  }

  lineBreak(text = '\n'): void {
    this.text += text
    this.column = 0
    this.spaced = this.blank = true
  }

  indent(indent: number): void {
    if (!this.blank || this.column > indent || (this.column === indent && !this.spaced)) this.lineBreak()
    if (this.column >= indent) return
    this.text += ' '.repeat(indent - this.column)
    this.column = indent
    this.spaced = true
  }

  /** A plain scalar, or with `quote` a single-quoted one. It may fold at a lone space. */
  folding(text: string, quote: '' | "'", indent: number, fold: boolean): void {
    this.word(quote)
    const parts = text.match(/ +|[\n\x85\u2028\u2029]+|[^ \n\x85\u2028\u2029]+/g) ?? []
    parts.forEach((part, index) => {
      if (/^[\n\x85\u2028\u2029]/.test(part)) {
        this.lineBreak(part.startsWith('\n') ? `\n${part}` : part)
        this.indent(indent)
      } else if (part === ' ' && fold && this.pastWidth && index > 0 && index < parts.length - 1) this.indent(indent)
      else this.append(quote ? part.replaceAll("'", "''") : part)
    })
    this.append(quote)
  }

  doubleQuoted(text: string, indent: number, fold: boolean, allowUnicode: boolean): void {
    this.word('"')
    const special = allowUnicode ? /["\\\u2028\u2029\ufeff]|[^ -~\xa0-\ud7ff\ue000-\ufffd]/u : /["\\]|[^ -~]/u
    const characters = [...text]
    let afterEscape = false
    const foldBefore = (index: number, column: number): boolean => {
      if (!fold || column <= this.width) return false
      this.append('\\')
      this.indent(indent)
      this.append(characters[index] === ' ' ? '\\' : '')
      return true
    }
    characters.forEach((character, index) => {
      const inner = index > 0 && index < characters.length - 1
      const escaped = special.test(character)
      if (!escaped && inner && (character === ' ' || afterEscape)) foldBefore(index, this.column)
      this.append(escaped ? escape(character) : character)
      if (escaped && inner) foldBefore(index + 1, this.column - 1)
      afterEscape = escaped
    })
    this.append('"')
  }

  literal(text: string, indent: number, step: number): void {
    const chomping = !text.endsWith('\n') ? '-' : /(^|\n)\n$/.test(text) ? '+' : ''
    this.word(`|${/^[ \n]/.test(text) ? step : ''}${chomping}`)
    for (const line of text.replace(/\n$/, '').split('\n')) {
      this.lineBreak()
      if (line === '') continue
      this.indent(indent)
      this.append(line)
    }
    this.lineBreak()
  }
}

function escape(character: string): string {
  if (character in ESCAPES) return `\\${ESCAPES[character]}`
  const code = character.codePointAt(0)!
  const [letter, digits] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8]
  return `\\${letter}${code.toString(16).toUpperCase().padStart(digits, '0')}`
}
