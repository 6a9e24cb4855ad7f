import { Decoration, MatchDecorator, ViewPlugin, type DecorationSet, type ViewUpdate } from '@codemirror/view'

const templates = new MatchDecorator({
  regexp: /\{\{.{0,400}?\}\}|\{%.{0,400}?%\}/g,
  decoration: Decoration.mark({ class: 'cm-template' }),
})

/** Jinja can stand inside any value of any language, so it is marked over the language's own colours. */
export const jinjaMarks = ViewPlugin.define(
  (view) => ({
    marks: templates.createDeco(view),
    update(this: { marks: DecorationSet }, update: ViewUpdate): void {
      this.marks = templates.updateDeco(update, this.marks)
    },
  }),
  { decorations: ({ marks }) => marks },
)
