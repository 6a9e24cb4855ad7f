import { InputError } from '../../base/errors'
import type { Files } from '../../base/files'
import type { Span, TextEdit } from '../../base/span'
import { isDict } from '../../values'
import { applyEdits, isVaulted, Loader, Source } from '../../yaml'
import { loadInventory, type InventoryOptions } from '../load'
import type { Inventory, Setting } from '../model'
import { startOfFile } from '../settings'
import { settingsFor } from '../vars-files'
import type { Owner } from './changes'
import type { Editor } from './editor'
import { IniEditor } from './ini-editor'
import { YamlEditor } from './yaml-editor'

export interface EditOptions extends InventoryOptions {
  readonly sources: readonly string[]
  readonly files: Files
}

/** The inventory with the edits so far, read anew after each, so that each step sees true offsets. */
export class Draft {
  private readonly edited = new Map<string, TextEdit[]>()
  private readonly sources = new Map<string, Source>()
  private readonly editors = new Map<string, Editor>()
  private read?: { readonly loader: Loader; readonly inventory: Inventory }

  constructor(private readonly options: EditOptions) {}

  get inventory(): Inventory {
    return this.current().inventory
  }

  get owners(): Owner[] {
    return [
      ...[...this.inventory.groups.keys()].map((name): Owner => ({ kind: 'group', name })),
      ...[...this.inventory.hosts.keys()].map((name): Owner => ({ kind: 'host', name })),
    ]
  }

  /** All of them, with offsets in the files as they first were. */
  get edits(): TextEdit[] {
    return [...this.edited.values()].flat()
  }

  /** In the inventory's files, then in the vars folders beside them: a later one wins. */
  settingsOf({ kind, name }: Owner): Setting[] {
    const { inventory, loader } = this.current()
    return settingsFor(inventory, kind, name, loader)
  }

  editorOf(file: string): Editor {
    if (!this.editors.has(file)) this.editors.set(file, this.newEditor(file))
    return this.editors.get(file)!
  }

  private newEditor(file: string): Editor {
    const { inventory, loader } = this.current()
    const source = this.source(file)
    const format = inventory.formats.get(file)
    const editable = format !== 'script-output' && !isVaulted(source.text) && loader.files.kind(file) === 'file'
    if (editable && format === 'ini') return new IniEditor(source, this.options.dialect)
    const data = editable ? loader.load(file) : null
    if (isDict(data)) return new YamlEditor(source, data)
    throw new InputError(
      'This inventory is encrypted or generated, so it must be edited at its source.',
      startOfFile(file),
    )
  }

  offsetOf({ file, line, column }: Span): number {
    return this.source(file).line(line).start + column - 1
  }

  source(file: string): Source {
    if (!this.sources.has(file))
      this.sources.set(file, Source.of(file, this.options.files.read(file) ?? new Uint8Array()))
    return this.sources.get(file)!
  }

  apply(edits: readonly TextEdit[]): void {
    for (const edit of [...edits].sort((a, b) => a.offset - b.offset).reverse()) {
      const { text } = this.source(edit.file)
      this.edited.set(edit.file, compose(this.edited.get(edit.file) ?? [], text, edit))
      this.sources.set(edit.file, new Source(edit.file, applyEdits(text, [edit])))
    }
    this.editors.clear()
    this.read = undefined
  }

  private current(): { readonly loader: Loader; readonly inventory: Inventory } {
    if (this.read) return this.read
    const { files, sources } = this.options
    const loader = new Loader({
      read: (path) => (this.edited.has(path) ? Buffer.from(this.source(path).text) : files.read(path)),
      size: (path) => files.size(path),
      kind: (path) => files.kind(path),
      list: (path) => files.list(path),
      realPath: (path) => files.realPath(path),
      isExecutable: (path) => files.isExecutable(path),
    })
    return (this.read = { loader, inventory: loadInventory(sources, loader, this.options) })
  }
}

/** `earlier` made `text` from the first text, and `edit` counts in `text`. The result counts in the first text. */
function compose(earlier: readonly TextEdit[], text: string, edit: TextEdit): TextEdit[] {
  const [before, after]: [TextEdit[], TextEdit[]] = [[], []]
  const editEnd = edit.offset + edit.remove
  let [start, end] = [edit.offset, editEnd]
  let [growth, growthBefore, growthWithin] = [0, 0, 0]
  for (const other of earlier) {
    const [from, to] = [other.offset + growth, other.offset + growth + other.insert.length]
    const grown = other.insert.length - other.remove
    growth += grown
    if (to < edit.offset) {
      before.push(other)
      growthBefore += grown
    } else if (from > editEnd) after.push(other)
    else {
      ;[start, end] = [Math.min(start, from), Math.max(end, to)]
      growthWithin += grown
    }
  }
  const insert = text.slice(start, edit.offset) + edit.insert + text.slice(editEnd, end)
  return [
    ...before,
    { file: edit.file, offset: start - growthBefore, remove: end - start - growthWithin, insert },
    ...after,
  ]
}
