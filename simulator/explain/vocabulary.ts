import type { Files } from '../base/files'
import { join } from '../base/paths'
import type { Span } from '../base/span'
import { decodeText } from '../base/text'

/** The names in one file of a tree. */
interface Source {
  readonly path: string
  readonly bytes: Uint8Array
  /** Each word that could be a variable's name, outside comments. */
  readonly names: ReadonlySet<string>
  /** Those that it declares as a role's default or writes in a template or a condition: variables for certain. */
  readonly variables: ReadonlySet<string>
  /** Quoted pieces that it joins to something else to make a name, such as `'_volume_size'`. */
  readonly pieces: readonly string[]
}

const SOURCE_FILE = /\.(ya?ml|j2|py)$/
/** A role's `files` are copied as they are, and modules are given arguments: neither can read a variable. */
const SKIPPED_FOLDER =
  /^(\..*|files|library|module_utils|src|tests?|docs?|examples?|(sample[-_])?inventor(y|ies)|group_vars|host_vars|node_modules)$/
const MAX_SOURCES = 20_000
const MAX_TREES = 8

const COMMENT = /^[ \t]*#.*$/gm
const NAME = /[A-Za-z_]\w{2,}/g
const DECLARED = /^[A-Za-z_]\w+(?=:)/gm
const TEMPLATED =
  /\b(?=[a-z]+_\w)(?:(?<=(?:\{\{|\bif|\bnot|\bwhen:|\bin|\band|\bor|\.get\()[ ('"]*)\w+|\w+(?= *(?:\||is )))/g
const PIECE = /[+~] *["'](_\w+)["']|["'](\w+_)["'] *[+~]|["'](\w+_)(?:\{[\d{}]|%s)|(?:\}|%s)(_\w+)["']/g

/** By convention these belong to one role or play, and no inventory sets them. */
export const isPrivateName = (name: string): boolean => /^(_|[lgr]_)/.test(name)

/** Blanks out the comments and keeps every offset. */
const withoutComments = (bytes: Uint8Array): string =>
  decodeText(bytes).replace(COMMENT, (comment) => ' '.repeat(comment.length))

function parse(path: string, bytes: Uint8Array): Source {
  const text = withoutComments(bytes)
  const declared = path.includes('/defaults/') ? (text.match(DECLARED) ?? []) : []
  return {
    path,
    bytes,
    names: new Set(text.match(NAME)),
    variables: new Set([...declared, ...(path.endsWith('.py') ? [] : (text.match(TEMPLATED) ?? []))]),
    pieces: Array.from(text.matchAll(PIECE), (match) => match.slice(1).join('')),
  }
}

/** Follows each link once, since a tree's `roles` links point back up it. */
function* sourcePaths(files: Files, folder: string, seen = new Set([folder])): Generator<string> {
  for (const name of files.list(folder)) {
    const path = join(folder, name)
    if (SOURCE_FILE.test(name)) yield path
    else if (!SKIPPED_FOLDER.test(name) && files.kind(path) === 'directory') {
      const real = files.realPath(path)
      if (seen.size < seen.add(real).size) yield* sourcePaths(files, real, seen)
    }
  }
}

const isSame = (source: Source, bytes: Uint8Array | undefined): boolean =>
  bytes !== undefined && Buffer.compare(source.bytes, bytes) === 0

class Index {
  /** The first file that holds each name. */
  readonly names = new Map<string, Source>()
  readonly variables = new Set<string>()
  readonly pieces = new Map<string, Source>()

  constructor(readonly sources: ReadonlyMap<string, Source>) {
    for (const source of sources.values()) {
      for (const name of source.names) if (!this.names.has(name)) this.names.set(name, source)
      for (const name of source.variables) this.variables.add(name)
      for (const piece of source.pieces) this.pieces.set(piece, source)
    }
  }

  /** The files which show that the tree can read a name: one that holds it, or those that hold its two halves. */
  witnesses(name: string): Source[] | undefined {
    const whole = this.names.get(name)
    if (whole) return [whole]
    for (const { index } of name.matchAll(/_/g)) {
      const [head, tail] = [name.slice(0, index), name.slice(index + 1)]
      const halves = [
        [head.includes('_') ? this.names.get(head) : undefined, this.pieces.get(`_${tail}`)],
        [this.pieces.get(`${head}_`), head.includes('_') ? this.names.get(tail) : undefined],
      ].find((pair): pair is Source[] => pair.every(Boolean))
      if (halves) return halves
    }
    return undefined
  }
}

/** By root. An index is checked against the files before it is believed, and only changed files are parsed again. */
const indexes = new Map<string, Index>()

/**
 * The names that a tree can read, found without running it: in playbooks, roles, templates and plugins, and where a
 * name is joined from pieces. Make one for each prediction or query. It reads nothing until it is asked.
 */
export class Vocabulary {
  private checked?: Index

  /** @param ignored the user's own files, where they lie within the tree */
  constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly ignored: ReadonlySet<string> = new Set(),
  ) {}

  /** Errs on the side of yes. A yes usually costs one file's read, and a no a look at the whole tree. */
  has(name: string): boolean {
    return (!this.checked && this.isPlainlyThere(name)) || this.index().witnesses(name) !== undefined
  }

  /** The names that are variables for certain, for completion and for "did you mean". */
  get variables(): ReadonlySet<string> {
    return this.index().variables
  }

  /** Each place where the name is written out. */
  mentions(name: string): Span[] {
    const holders = [...this.index().sources.values()].filter(({ names }) => names.has(name))
    return holders.flatMap(({ path, bytes }) =>
      withoutComments(bytes)
        .split('\n')
        .flatMap((text, index) => {
          const column = text.search(new RegExp(`\\b${name}\\b`)) + 1
          return column > 0 ? [{ file: path, line: index + 1, column, endColumn: column + name.length }] : []
        }),
    )
  }

  private *contents(): Generator<[path: string, bytes: Uint8Array]> {
    let count = 0
    for (const path of sourcePaths(this.files, this.files.realPath(this.root))) {
      if (++count > MAX_SOURCES) return
      const bytes = this.ignored.has(path) ? undefined : this.files.read(path)
      if (bytes) yield [path, bytes]
    }
  }

  /** By the files that showed it last time or, in a new process, by a search that stops at the first. */
  private isPlainlyThere(name: string): boolean {
    const stillHolds = (source: Source): boolean =>
      !this.ignored.has(source.path) && isSame(source, this.files.read(source.path))
    const earlier = indexes.get(this.root)
    if (earlier) return earlier.witnesses(name)?.every(stillHolds) ?? false
    for (const [path, bytes] of this.contents()) {
      const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
      if (text.includes(name) && parse(path, bytes).names.has(name)) return true
    }
    return false
  }

  private index(): Index {
    if (this.checked) return this.checked
    const earlier = indexes.get(this.root)
    const sources = new Map<string, Source>()
    for (const [path, bytes] of this.contents()) {
      const known = earlier?.sources.get(path)
      sources.set(path, known && isSame(known, bytes) ? known : parse(path, bytes))
    }
    const isUnchanged =
      earlier?.sources.size === sources.size && [...sources].every(([path, one]) => earlier.sources.get(path) === one)
    if (!earlier && indexes.size >= MAX_TREES) indexes.clear()
    indexes.set(this.root, (this.checked = isUnchanged ? earlier : new Index(sources)))
    return this.checked
  }
}
