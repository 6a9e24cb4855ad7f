/** Where libyaml, which keeps to YAML 1.1, takes a character otherwise than js-yaml does. */
import { closersFor } from './damage'

// eslint-disable-next-line no-control-regex
const UNUSUAL = /[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g
const LINE_ENDS = '\x85\u2028\u2029'

/** The text for js-yaml, of the same length, or the offset of a character that libyaml refuses even in a comment. */
export function asLibyamlSees(text: string): string | number {
  let refused: number | undefined
  const seen = text.replace(UNUSUAL, (found, at: number) => {
    if (found === '\ufeff') {
      // At the start of a line it is passed over, and counts as a column.
      return at > 0 && /[\r\n\ufeff]/.test(text[at - 1]!) ? ' ' : found
    }
    if (!LINE_ENDS.includes(found)) refused ??= at
    const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, at - 200), at))![0]
    return /^["']/.test(closersFor(before) ?? '') ? found : '\n'
  })
  return refused ?? seen
}
