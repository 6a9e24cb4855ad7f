import type { Read } from '../../engine/reads'

const NOTHING: ReadonlySet<never> = new Set()

function union<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): ReadonlySet<T> {
  const [large, small] = a.size >= b.size ? [a, b] : [b, a]
  if (small !== large) for (const entry of small) if (!large.has(entry)) return new Set([...large, ...small])
  return large
}

/**
 * Collects marks from all that lies behind some reads. Each task asks, and their reads are largely the same, so each
 * read is worked out once. Chains grow with the number of hosts, hence the explicit stack.
 */
export class ReadFold<Mark> {
  private readonly known = new Map<Read | readonly Read[], ReadonlySet<Mark>>()

  constructor(private readonly markOf: (read: Read) => Mark | undefined) {}

  behind(reads: readonly Read[]): ReadonlySet<Mark> {
    let marks: ReadonlySet<Mark> = NOTHING
    for (const read of reads) marks = union(marks, this.known.get(read) ?? this.fold(read))
    return marks
  }

  private fold(root: Read): ReadonlySet<Mark> {
    const stack = [this.enter(root)]
    for (let top; (top = stack.at(-1));) {
      const child = top.children[top.next]
      if (child === undefined) {
        this.known.set(top.node, top.marks)
        stack.pop()
        continue
      }
      const marks = this.known.get(child)
      if (!marks) stack.push(this.enter(child))
      else [top.marks, top.next] = [union(top.marks, marks), top.next + 1]
    }
    return this.known.get(root) ?? NOTHING
  }

  private enter(node: Read | readonly Read[]): Frame<Mark> {
    // A list that its task was still adding to can lead back to itself.
    this.known.set(node, NOTHING)
    if (!('name' in node)) return { node, children: node, next: 0, marks: NOTHING }
    const mark = this.markOf(node)
    const children = node.definition?.reads ? [node.reads, node.definition.reads] : [node.reads]
    return { node, children, next: 0, marks: mark === undefined ? NOTHING : new Set([mark]) }
  }
}

interface Frame<Mark> {
  readonly node: Read | readonly Read[]
  readonly children: readonly (Read | readonly Read[])[]
  next: number
  marks: ReadonlySet<Mark>
}
