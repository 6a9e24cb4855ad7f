import { isolateHistory } from '@codemirror/commands'
import { diff } from '@codemirror/merge'
import { EditorState, type Extension, type Text } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import type { DiskFile } from '../../electron/service/files/disk-file'
import type { Language } from './languages'
import { lineEndsOf, type LineEnds } from './line-ends'

interface OpenFileOptions {
  readonly path: string
  readonly language: Language
  readonly readOnly: boolean
  readonly disk: DiskFile
  readonly extensions: Extension
  onEdit(file: OpenFile): void
}

/** A file in the editor. It keeps its view, and so its undo history, while its tab is out of sight. */
export class OpenFile {
  readonly path: string
  readonly language: Language
  readonly readOnly: boolean
  readonly view = new EditorView()
  /** The file that the text was made from. */
  disk: DiskFile
  /** What is on disk now, where that has changed under unsaved text. */
  conflict = $state.raw<DiskFile>()
  dirty = $state(false)
  lineEnds = $state<LineEnds>('LF')
  cursor = $state.raw({ line: 1, column: 1 })
  /** Counts edits, for whatever shows the text elsewhere. */
  revision = $state(0)
  #saved?: Text

  constructor(private readonly options: OpenFileOptions) {
    this.path = options.path
    this.language = options.language
    this.readOnly = options.readOnly
    this.disk = options.disk
    this.startOver(this.disk.text)
    this.rebase(this.disk)
  }

  /** Exactly what a save would write. */
  get text(): string {
    return this.view.state.doc.sliceString(0, undefined, this.lineEnds === 'CRLF' ? '\r\n' : '\n')
  }

  /** As one step that can be undone, which touches only what differs, so the cursor and the marks stay put. */
  replace(text: string): void {
    if (lineEndsOf(text) !== this.lineEnds) {
      this.startOver(text)
      this.rebase(this.disk)
      return this.edited()
    }
    const { state } = this.view
    const after = state.toText(text).toString()
    const changes = diff(state.doc.toString(), after, { scanLimit: 2000 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: after.slice(fromB, toB),
    }))
    this.view.dispatch({ changes, annotations: isolateHistory.of('full') })
  }

  /** Takes `disk` as what the text is measured against. */
  rebase(disk: DiskFile): void {
    this.disk = disk
    this.conflict = undefined
    const comparable = this.lineEnds === 'mixed' || lineEndsOf(disk.text) === this.lineEnds
    this.#saved = comparable ? this.view.state.toText(disk.text) : undefined
    this.compare()
  }

  private compare(): void {
    this.dirty = !this.#saved?.eq(this.view.state.doc)
  }

  private startOver(text: string): void {
    this.lineEnds = lineEndsOf(text)
    const extensions = [
      this.options.extensions,
      this.lineEnds === 'mixed' ? EditorState.lineSeparator.of('\n') : [],
      EditorView.updateListener.of((update) => this.updated(update)),
    ]
    this.view.setState(EditorState.create({ doc: text, extensions }))
  }

  private updated({ state, docChanged, selectionSet }: ViewUpdate): void {
    if (!docChanged && !selectionSet) return
    const { head } = state.selection.main
    const line = state.doc.lineAt(head)
    this.cursor = { line: line.number, column: head - line.from + 1 }
    if (docChanged) this.edited()
  }

  private edited(): void {
    this.compare()
    this.revision++
    this.options.onEdit(this)
  }
}
