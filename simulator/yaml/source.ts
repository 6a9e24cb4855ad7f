import { decodeExactly, strayBytesIn, withoutStrayBytes } from '../base/exact-text'
import type { Fix, Span, TextEdit } from '../base/span'

/** Part of a text, by its offsets. */
export interface Stretch {
  readonly start: number
  readonly end: number
}

export interface Line extends Stretch {
  /** Without its line end. */
  readonly text: string
  /** Where the next line starts. */
  readonly next: number
  readonly number: number
}

/** A file's text, which turns offsets into lines and columns. */
export class Source {
  private starts?: number[]

  constructor(
    readonly file: string,
    readonly text: string,
    private readonly exact?: string,
  ) {}

  /** The text has U+FFFD for each byte that is not UTF-8. */
  static of(file: string, bytes: Uint8Array): Source {
    const exact = decodeExactly(bytes)
    const text = withoutStrayBytes(exact)
    return new Source(file, text, text === exact ? undefined : exact)
  }

  /** The bytes that are not UTF-8. */
  strayBytes({ start, end }: Stretch = this.whole): { offset: number; byte: number }[] {
    if (this.exact === undefined) return []
    return strayBytesIn(this.exact.slice(start, end)).map(({ offset, byte }) => ({ offset: start + offset, byte }))
  }

  get whole(): Stretch {
    return { start: 0, end: this.text.length }
  }

  /** The line end that new lines should have. */
  get lineEnd(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? '\n'
  }

  span(start: number, end = start): Span {
    const [line, endLine] = [this.lineNumber(start), this.lineNumber(end)]
    const starts = this.lineStarts()
    const [column, endColumn] = [start - starts[line - 1]! + 1, end - starts[endLine - 1]! + 1]
    return { file: this.file, line, column, endLine, endColumn }
  }

  lineNumber(offset: number): number {
    const starts = this.lineStarts()
    let [low, high] = [1, starts.length]
    while (low < high) {
      const middle = (low + high + 1) >> 1
      if (starts[middle - 1]! <= offset) low = middle
      else high = middle - 1
    }
    return low
  }

  line(number: number): Line {
    const starts = this.lineStarts()
    const start = starts[number - 1] ?? this.text.length
    const next = starts[number] ?? this.text.length
    const text = this.text.slice(start, next).replace(/\r?\n$|\r$/, '')
    return { text, start, end: start + text.length, next, number }
  }

  lineAt(offset: number): Line {
    return this.line(this.lineNumber(offset))
  }

  lines(): Line[] {
    return this.lineStarts().map((_, index) => this.line(index + 1))
  }

  edit(start: number, end: number, insert: string): TextEdit {
    return { file: this.file, offset: start, remove: end - start, insert }
  }

  fix(title: string, start: number, end: number, insert: string): Fix {
    return { title, edits: [this.edit(start, end, insert)] }
  }

  /**
   * An edit for each match of a global pattern. What an opening group named `lead` matches is kept: a look-behind in its
   * place would scan back from every character of a long line.
   */
  replace(within: Stretch, pattern: RegExp, replacement: string | ((found: string) => string)): TextEdit[] {
    return [...this.text.slice(within.start, within.end).matchAll(pattern)].map(({ 0: match, index, groups }) => {
      const found = match.slice(groups?.lead?.length)
      const end = within.start + index + match.length
      return this.edit(end - found.length, end, typeof replacement === 'string' ? replacement : replacement(found))
    })
  }

  /** Takes out every line that the stretch touches. */
  removeLines({ start, end }: Stretch): TextEdit {
    return this.edit(this.lineAt(start).start, this.lineAt(end).next, '')
  }

  wrap({ start, end }: Stretch, before: string, after: string): TextEdit[] {
    return [this.edit(start, start, before), this.edit(end, end, after)]
  }

  private lineStarts(): number[] {
    if (!this.starts) {
      this.starts = [0]
      const lineEnds = /\r\n?|\n/g
      while (lineEnds.test(this.text)) this.starts.push(lineEnds.lastIndex)
    }
    return this.starts
  }
}

/** The text after edits that all count their offsets in it. Insertions at one place keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = ''
  let done = 0
  for (const { offset, remove, insert } of [...edits].sort((a, b) => a.offset - b.offset)) {
    result += text.slice(done, offset) + insert
    done = Math.max(done, offset + remove)
  }
  return result + text.slice(done)
}
