import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { bracketMatching } from '@codemirror/language'
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search'
import { EditorState, type Extension } from '@codemirror/state'
import * as view from '@codemirror/view'
import { languageSupport, type Language } from './languages'
import { pointedLine } from './pointed-line'
import { theme } from './theme'

/** A no-break space, and the lone surrogates that stand for bytes which are not UTF-8. */
const specialCharacters = view.highlightSpecialChars({
  addSpecialChars: /[\u00a0\udc80-\udcff]/u,
  render(code, description, placeholder) {
    const isByte = code >= 0xdc80 && code <= 0xdcff
    return Object.assign(document.createElement('span'), {
      className: 'cm-specialChar',
      textContent: isByte
        ? `\\x${(code - 0xdc00).toString(16)}`
        : code < 32
          ? `^${String.fromCharCode(code + 64)}`
          : placeholder,
      title: isByte
        ? 'A byte that is not UTF-8'
        : code === 0xa0
          ? 'No-break space'
          : (description ?? 'Control character'),
    })
  },
})

const common = (label: string, language: Language): Extension => [
  theme,
  languageSupport(language),
  specialCharacters,
  pointedLine,
  search({ top: true }),
  view.keymap.of([...defaultKeymap, ...searchKeymap]),
  view.EditorView.contentAttributes.of({ 'aria-label': label }),
]

export const viewing = (label: string, language: Language, firstLine: number | null = 1): Extension => [
  common(label, language),
  firstLine === null ? [] : view.lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
  EditorState.readOnly.of(true),
]

/** Nothing here types for the user, and Tab moves the focus on. */
export const editing = (label: string, language: Language): Extension => [
  common(label, language),
  view.lineNumbers(),
  view.highlightActiveLine(),
  view.highlightActiveLineGutter(),
  view.drawSelection(),
  view.EditorView.lineWrapping,
  EditorState.allowMultipleSelections.of(true),
  history(),
  view.keymap.of(historyKeymap),
  bracketMatching(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
]
