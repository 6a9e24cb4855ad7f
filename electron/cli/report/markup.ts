import { printable } from '../../../simulator/base/text'

/** HTML that this program wrote. Anything else that goes into a page is text. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[]

function write(content: Content): string {
  if (content instanceof Markup) return content.source
  if (Array.isArray(content)) return content.map(write).join('')
  if (content === false || content === null || content === undefined) return ''
  return printable(String(content)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

/** A template whose values are escaped. */
export const markup = (pieces: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(String.raw({ raw: pieces }, ...values.map(write)))

/** Its head is repeated on each printed page. Without rows it is left out. */
export function table(heads: readonly string[], rows: readonly (readonly Content[])[]): Content {
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)
  const head = heads.map((title) => markup`<th scope="col">${title}</th>`)
  return rows.length > 0 && markup`<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>\n`
}

export const list = (items: readonly Content[]): Content =>
  items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>\n`)}</ul>\n`

export const section = (title: string, ...content: Content[]): Markup =>
  markup`<section><h2>${title}</h2>\n${content}</section>\n`

export const code = (text: Content): Content => text && markup`<code>${text}</code>`

export const aside = (text: Content): Content => text && markup`<div class="muted">${text}</div>`

const SHAPES = { pass: '✓', fail: '✕', 'at-risk': '▲', unknown: '?', 'not-reached': '–' }

export type Tone = keyof typeof SHAPES

/** With a shape and a word, which survive a black-and-white printer. */
export const mark = (tone: Tone, word: string): Markup =>
  markup`<span class="mark ${tone}">${SHAPES[tone]} ${word}</span>`
