import type { Dialect } from '../../base/dialect'
import type { TextEdit } from '../../base/span'
import { literalEval, pyRepr, shellQuote, type Value } from '../../values'
import type { Source } from '../../yaml'
import { pairsOf, readLines, removePair, type IniLine, type Pair, type SectionKind } from '../ini/lines'
import { readValue } from '../ini/values'
import type { Editor, Listing } from './editor'

export class IniEditor implements Editor {
  private readonly lines: IniLine[]

  constructor(
    private readonly source: Source,
    private readonly dialect: Dialect,
  ) {
    this.lines = readLines(source)
  }

  listingAt(offset: number): Listing | undefined {
    const { source } = this
    const line = this.lineAt(offset)
    if (line?.kind !== 'host') return undefined
    const end = line.pairs.at(-1)?.end ?? line.host.end
    const variables = source.text.slice(line.host.end, end)
    return {
      group: line.group,
      pattern: line.pattern,
      variables: line.pairs.map(({ name }) => name),
      rewrite: (patterns) => [source.edit(line.host.start, line.host.end, patterns.join(variables + source.lineEnd))],
      remove: () => [source.removeLines(line)],
      set: (name, value) => [source.edit(end, end, ` ${name}=${this.written(value, true)}`)],
    }
  }

  replaceValue(offset: number, value: Value): TextEdit[] | undefined {
    const [line, pair] = this.pairAt(offset) ?? []
    if (!line || !pair) return undefined
    const { start, end, text } = pair.written
    const comments = line.kind === 'host' ? [] : [...text.matchAll(/\s+#/g)]
    const comment = comments.find(({ index }) => literalEval(text.slice(0, index)) !== undefined)
    // A comment may follow only a literal, so there even plain text is quoted.
    const quote = /^["']/.exec(text)?.[0] ?? (comment && '"')
    return [
      this.source.edit(start, comment ? start + comment.index : end, this.written(value, line.kind === 'host', quote)),
    ]
  }

  removeSetting(offset: number): TextEdit[] | undefined {
    const found = this.pairAt(offset)
    return found && [removePair(this.source, ...found)]
  }

  addGroupVariable(group: string, name: string, value: Value): TextEdit[] {
    return this.addLine(group, 'vars', `${name}=${this.written(value, false)}`)
  }

  addHost(group: string, pattern: string): TextEdit[] {
    return this.addLine(group, 'hosts', pattern)
  }

  addGroup(group: string): TextEdit[] {
    return this.addSection(`[${group}]`)
  }

  addChild(parent: string, child: string, isNew: boolean): TextEdit[] {
    const edits = this.addLine(parent, 'children', child)
    if (!isNew) return edits
    const { text, lineEnd } = this.source
    const ended = edits[0]!.offset === text.length ? edits[0]!.insert.endsWith(lineEnd) : /[\r\n]$/.test(text)
    return [
      ...edits,
      this.source.edit(text.length, text.length, `${ended ? '' : lineEnd}${lineEnd}[${child}]${lineEnd}`),
    ]
  }

  private addLine(group: string, section: SectionKind, text: string): TextEdit[] {
    const last = this.lines.findLast((line) => line.group === group && line.section === section)
    if (!last) return this.addSection(section === 'hosts' ? `[${group}]` : `[${group}:${section}]`, text)
    const { end } = this.source.lineAt(last.end)
    return [this.source.edit(end, end, this.source.lineEnd + text)]
  }

  private addSection(...lines: string[]): TextEdit[] {
    const { text, lineEnd } = this.source
    const gap = text === '' || text.endsWith(lineEnd + lineEnd) ? '' : lineEnd.repeat(/[\r\n]$/.test(text) ? 1 : 2)
    return [this.source.edit(text.length, text.length, gap + lines.join(lineEnd) + lineEnd)]
  }

  /** The plainest spelling that reads back as the value, in the quotes that were there where it can keep them. */
  private written(value: Value, onHost: boolean, quote = ''): string {
    const simple = typeof value === 'string' && /^[ -~]*$/.test(value) && !/["'\\]/.test(value)
    const bare =
      simple &&
      /^[^\s#;](.*\S)?$/.test(value) &&
      !/\s[#;]|^[[{]/.test(value) &&
      readValue(value, this.dialect) === value
    if (bare && (!onHost || !/[\s#]/.test(value))) return quote + value + quote
    const literal = bare ? value : simple && !onHost ? (quote || '"') + value + (quote || '"') : pyRepr(value)
    if (!onHost || /^[\w.+-]+$/.test(literal)) return literal
    return /["\\]/.test(literal) ? shellQuote(literal) : `"${literal}"`
  }

  private lineAt(offset: number): IniLine | undefined {
    return this.lines.find(({ start, end }) => start <= offset && offset < end)
  }

  private pairAt(offset: number): [IniLine, Pair] | undefined {
    const line = this.lineAt(offset)
    const pair = line && pairsOf(line).find(({ start }) => start === offset)
    return pair && [line, pair]
  }
}
