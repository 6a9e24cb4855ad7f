import type { TextEdit } from '../../base/span'
import { dumpJson, isDict, pyStr, type Dict, type Value } from '../../values'
import { dumpYaml, entryOf, isJson, layoutOf, type Entry, type Layout, type Source } from '../../yaml'
import type { Editor, Listing } from './editor'

/** An entry, with the mapping that it is in and the keys that lead to it. */
interface Located {
  readonly entry: Entry
  readonly layout: Layout
  readonly path: readonly Value[]
}

/** Edits a YAML or JSON inventory or vars file in place, so that all else stays as it was written. */
export class YamlEditor implements Editor {
  private readonly entries: Located[] = []
  private readonly json: boolean

  constructor(
    private readonly source: Source,
    private readonly root: Value,
  ) {
    this.json = isJson(source.text)
    this.collect(root, [], new Set())
  }

  listingAt(offset: number): Listing | undefined {
    const { source } = this
    const found = this.entries.find(({ entry, path }) => {
      return path.at(-2) === 'hosts' && isGroupPath(path.slice(0, -2)) && entry.start <= offset && offset < entry.end
    })
    if (!found) return undefined
    const { entry, layout, path } = found
    const between =
      source.text.slice(entry.keyEnd, entry.end) +
      (layout.flow ? `${this.gapAfter(entry)}, ` : source.lineEnd + this.indentOf(entry))
    return {
      group: pyStr(path.at(-3)!),
      pattern: pyStr(entry.key),
      variables: isDict(entry.value) ? [...entry.value.keys()].map(pyStr) : [],
      rewrite: (patterns) => [
        source.edit(entry.start, entry.keyEnd, patterns.map((key) => this.key(key, layout.flow)).join(between)),
      ],
      remove: () => this.remove(found),
      set: (name, value) => this.put([...path, name], value),
    }
  }

  replaceValue(offset: number, value: Value): TextEdit[] | undefined {
    const found = this.entryAt(offset)
    return found && this.replace(found.entry, value)
  }

  removeSetting(offset: number): TextEdit[] | undefined {
    const found = this.entryAt(offset)
    return found && this.remove(found)
  }

  addGroupVariable(group: string, name: string, value: Value): TextEdit[] {
    return this.put([...this.pathOf(group, 'vars'), name], value)
  }

  addHost(group: string, pattern: string): TextEdit[] {
    return this.put([...this.pathOf(group, 'hosts'), pattern], undefined)
  }

  addGroup(group: string): TextEdit[] {
    return this.put([group], undefined)
  }

  addChild(parent: string, child: string): TextEdit[] {
    return this.put([...this.pathOf(parent, 'children'), child], undefined)
  }

  /** A group may be written in several places. The last that has this section is the best. */
  private pathOf(group: string, section: string): Value[] {
    const places = this.entries.filter(({ path }) => path.at(-1) === group && isGroupPath(path))
    const best = places.findLast(({ entry }) => isDict(entry.value) && entry.value.has(section))
    return [...((best ?? places.find(({ entry }) => entry.value !== null) ?? places[0])?.path ?? [group]), section]
  }

  /** Adds the keys of the path that are missing. With no value, the last key is left empty. */
  private put(path: readonly Value[], value: Value | undefined): TextEdit[] {
    const { source } = this
    let [container, depth] = [this.root, 0]
    let holder: Located | undefined
    for (; depth < path.length - 1; depth++) {
      const [entry, layout] = [entryOf(container, path[depth]!), layoutOf(container)]
      if (!entry || !layout) break
      holder = { entry, layout, path: path.slice(0, depth + 1) }
      container = entry.value
    }
    const missing = path.slice(depth)
    const layout = layoutOf(container)
    const last = layout?.entries.at(-1)
    if (last && layout?.flow)
      return [
        source.edit(last.end, last.end, `${this.gapAfter(last)}, ${this.inline(nest(missing, value)).slice(1, -1)}`),
      ]
    if (last) return [this.addLines(layout!.end, this.indentOf(last), missing, value)]
    if (!holder) return [this.addLines(source.text.length, '', missing, value)]

    // A lone name may stand for a mapping with that one key.
    const { entry } = holder
    const named: [Value, Value][] = typeof container === 'string' ? [[container, null]] : []
    if (holder.layout.flow || named.length > 0) return this.replace(entry, new Map([...named, ...nest(missing, value)]))
    const lines = this.addLines(entry.end, `${this.indentOf(entry)}  `, missing, value)
    return entry.end > entry.valueStart ? [source.edit(entry.keyEnd, entry.end, ':'), lines] : [lines]
  }

  private addLines(after: number, indent: string, keys: readonly Value[], value: Value | undefined): TextEdit {
    const { source } = this
    const lines = keys.map((key, depth) => `${source.lineEnd}${indent}${'  '.repeat(depth)}${this.key(key, false)}:`)
    const { end } = source.lineAt(after)
    return source.edit(end, end, lines.join('') + (value === undefined ? '' : ` ${this.inline(value)}`))
  }

  private replace(entry: Entry, value: Value): TextEdit[] {
    return [this.source.edit(entry.keyEnd, entry.end, `: ${this.inline(value)}`)]
  }

  private remove({ entry, layout }: Located): TextEdit[] {
    if (!layout.flow) return [this.source.removeLines(entry)]
    const index = layout.entries.indexOf(entry)
    const [before, after] = [layout.entries[index - 1], layout.entries[index + 1]]
    if (after) return [this.source.edit(entry.start, after.start, '')]
    if (before) return [this.source.edit(before.end, entry.end, this.gapAfter(before))]
    return [this.source.edit(entry.start, layout.end - 1, '')]
  }

  /** In brackets, the colon of an entry with no value must not touch a comma or the closing bracket. */
  private gapAfter({ end }: Entry): string {
    return this.source.text[end - 1] === ':' ? ' ' : ''
  }

  private key(key: Value, flow: boolean): string {
    const plain = !flow && typeof key === 'string' && /^[a-z][\w.-]*\[[\w.:[\]-]*[\w\]]$/i.test(key)
    return plain ? key : this.inline(key)
  }

  /** On one line. */
  private inline(value: Value): string {
    const options = { flowStyle: true, width: Infinity, allowUnicode: true, sortKeys: false }
    const text = this.json ? undefined : dumpYaml([value], options).slice(1, -2)
    return text === undefined || /[\n\x85\u2028\u2029]/.test(text) ? dumpJson(value, { ensureAscii: this.json }) : text
  }

  private indentOf(entry: Entry): string {
    return ' '.repeat(this.source.span(entry.start).column - 1)
  }

  private entryAt(offset: number): Located | undefined {
    return this.entries.find(({ entry }) => entry.start === offset)
  }

  private collect(mapping: Value, path: readonly Value[], visited: Set<Layout>): void {
    const layout = isDict(mapping) ? layoutOf(mapping) : undefined
    if (!layout || visited.has(layout)) return
    visited.add(layout)
    for (const entry of layout.entries) {
      this.entries.push({ entry, layout, path: [...path, entry.key] })
      this.collect(entry.value, [...path, entry.key], visited)
    }
  }
}

/** Such as `all`, or `all`, `children`, `nodes`. */
const isGroupPath = (path: readonly Value[]): boolean =>
  path.length % 2 === 1 && path.every((key, index) => index % 2 === 0 || key === 'children')

const nest = ([key, ...deeper]: readonly Value[], value: Value | undefined): Dict =>
  new Map([[key!, deeper.length > 0 ? nest(deeper, value) : (value ?? null)]])
