import { StateEffect, StateField } from '@codemirror/state'
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view'

const point = StateEffect.define<number>()
const highlight = Decoration.line({ class: 'cm-pointed' })

/** Highlights the line that a link led to, until the user types, or moves the cursor of an editor. */
export const pointedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((candidate) => candidate.is(point))
    if (effect) return Decoration.set(highlight.range(effect.value))
    return transaction.docChanged || (transaction.selection && !transaction.state.readOnly) ? Decoration.none : marks
  },
  provide: (field) => EditorView.decorations.from(field),
})

export function pointAt(view: EditorView, line: number, { column = 1, scroll = true } = {}): void {
  const { from, to } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)))
  const anchor = Math.min(to, from + column - 1)
  const scrolling = scroll ? [EditorView.scrollIntoView(anchor, { y: 'center' })] : []
  view.dispatch({ selection: { anchor }, effects: [point.of(from), ...scrolling] })
}
