import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'

const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--code-comment)' },
  { tag: tags.heading, color: 'var(--code-heading)', fontWeight: '650' },
  { tag: [tags.typeName, tags.labelName, tags.keyword], color: 'var(--code-heading)' },
  { tag: tags.propertyName, color: 'var(--code-name)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: tags.literal, color: 'var(--code-literal)' },
  { tag: [tags.operator, tags.punctuation, tags.meta], color: 'var(--muted)' },
])

const control = { border: '1px solid var(--border-strong)', borderRadius: 'var(--radius)', fontSize: 'var(--small)' }

/** Every colour is one of the window's own, so one theme serves for light and dark. */
const look = EditorView.theme({
  '&': { flex: 1, minWidth: 0, color: 'var(--text)' },
  '&.cm-focused, .cm-content:focus-visible': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', fontVariantLigatures: 'none', lineHeight: '1.62' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 12px 0 8px' },
  // A wrapped line hangs, so that its rest does not pass for a line of its own.
  '.cm-lineWrapping .cm-line': {
    paddingLeft: 'calc(8px + var(--hang, 2ch))',
    textIndent: 'calc(-1 * var(--hang, 2ch))',
  },
  '.cm-line *': { textIndent: 0 },
  '.cm-cursor, .cm-dropCursor': { borderLeft: '2px solid var(--accent)' },
  '.cm-gutters': { border: 'none', background: 'var(--code-ground, var(--surface))', color: 'var(--faint)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '30px', padding: '0 6px 0 8px' },
  '.cm-activeLine': { background: tint('text', 3.5) },
  '.cm-activeLineGutter': { background: 'none', color: 'var(--text)' },
  '.cm-selectionBackground': { background: `${tint('accent', 24)} !important` },
  '.cm-selectionMatch, .cm-searchMatch': { background: tint('accent', 14) },
  '.cm-searchMatch-selected': { background: tint('warn', 35) },
  '&.cm-focused .cm-matchingBracket': { background: tint('accent', 20) },
  '.cm-line.cm-pointed': { background: 'var(--selected)' },
  '.cm-template, .cm-template *': { color: 'var(--code-template)' },
  '.cm-specialChar': { borderRadius: '3px', background: tint('warn', 22), color: 'var(--warn)' },
  '.cm-tooltip': {
    border: '1px solid var(--border)',
    borderRadius: '8px',
    background: 'var(--raised)',
    boxShadow: 'var(--shadow)',
    font: '13px/1.45 var(--font)',
  },
  '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--border)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: '4px', font: 'var(--small)/1.7 var(--mono)' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    borderRadius: '4px',
    background: 'var(--selected)',
    color: 'inherit',
  },
  '.cm-panels': { zIndex: 4, borderColor: 'var(--border)', background: 'var(--sunken)', color: 'inherit' },
  '.cm-panel.cm-search': { padding: '6px 12px' },
  '.cm-panel.cm-search label': {
    display: 'inline-flex',
    alignItems: 'center',
    verticalAlign: 'middle',
    fontSize: 'var(--small)',
  },
  '.cm-panel.cm-search [name=close]': { top: '8px', right: '12px', fontSize: '16px' },
  '.cm-textfield': { ...control, minHeight: '24px', background: 'var(--surface)' },
  '.cm-button': { ...control, background: 'var(--raised)', textTransform: 'capitalize' },
})

export const theme = [look, syntaxHighlighting(colours)]
