import { lintGutter, setDiagnostics, type Diagnostic } from '@codemirror/lint'
import { StateEffect, StateField, type Extension, type Line, type Range } from '@codemirror/state'
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view'
import { prediction } from '../../app/prediction.svelte'
import { editor } from '../../editor/editor.svelte'
import type { Mark } from './marks'

/** More would cost frames, and nobody reads them before mending the first. */
export const MAX_MARKS = 200

class Note extends WidgetType {
  constructor(private readonly mark: Mark) {
    super()
  }

  override eq({ mark }: Note): boolean {
    return mark.title === this.mark.title && mark.message === this.mark.message
  }

  toDOM(): HTMLElement {
    const note = Object.assign(document.createElement('div'), { className: 'cm-note' })
    note.append(
      Object.assign(document.createElement('strong'), { textContent: this.mark.title }),
      this.mark.message.slice(0, 300),
    )
    return note
  }
}

const setNotes = StateEffect.define<DecorationSet>()

const notes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, { effects, changes }) => effects.find((effect) => effect.is(setNotes))?.value ?? value.map(changes),
  provide: (field) => EditorView.decorations.from(field),
})

export const markExtension: Extension = [notes, lintGutter()]

/** From the column to the end of the line or, among a host's variables, to the end of that one. */
function diagnosticOf({ column = 1, severity, title, message, fixes }: Mark, line: Line): Diagnostic {
  const start = column > line.length ? 0 : column - 1
  const rest = line.text.slice(start)
  const length = (start > 0 && /^\w+=("[^"]*"|'[^']*'|\S)*/.exec(rest)?.[0].length) || rest.trimEnd().length
  const actions = fixes.map((fix) => ({
    name: fix.title,
    apply: () => void (prediction.state === 'done' && editor.apply(fix)),
  }))
  return { from: line.from + start, to: line.from + start + length, severity, source: title, message, actions }
}

/** It hangs from the next line. From the end of its own, it would make typing there swallow the line break. */
function noteBelow({ to }: Line, mark: Mark, length: number): Range<Decoration> {
  const isLast = to === length
  return Decoration.widget({ widget: new Note(mark), block: true, side: isLast ? 1 : -1 }).range(isLast ? to : to + 1)
}

export function showMarks(view: EditorView, marks: readonly Mark[]): void {
  const { doc } = view.state
  const placed = marks.slice(0, MAX_MARKS).map((mark) => ({ mark, line: doc.line(Math.min(mark.line, doc.lines)) }))
  const noted = new Map<number, Range<Decoration>[]>()
  for (const { mark, line } of placed) {
    if (!mark.prominent || noted.has(line.number)) continue
    noted.set(line.number, [
      Decoration.line({ class: 'cm-failing' }).range(line.from),
      noteBelow(line, mark, doc.length),
    ])
  }
  const diagnostics = placed.map(({ mark, line }) => diagnosticOf(mark, line))
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: setNotes.of(Decoration.set([...noted.values()].flat(), true)),
  })
}
