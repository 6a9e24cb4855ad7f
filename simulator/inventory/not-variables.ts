import { InputError } from '../base/errors'
import type { Source, Stretch } from '../yaml'

/** Each makes `name` and `value` one text, which is valid YAML. */
const SEPARATORS = [
  { pattern: /^(?<lead> *\w+)[ \t]*=[ \t]*/gm, cause: 'This has "=".', title: 'Write ": " for "="' },
  { pattern: /^(?<lead> *\w+):\xa0/gm, cause: 'This has a no-break space after the colon.', title: 'Use plain spaces' },
  { pattern: /^(?<lead> *\w+):(?=\S)/gm, cause: 'This has no space after the colon.', title: 'Add the space' },
]

/** For text that stands where variables should, with the slip that made it text. */
export function notVariables(rule: string, source: Source, text: Stretch): InputError {
  for (const { pattern, cause, title } of SEPARATORS) {
    const edits = source.replace(text, pattern, ': ')
    if (edits[0]) return new InputError(`${cause} ${rule}`, source.span(edits[0].offset), { title, edits })
  }
  return new InputError(rule, source.span(text.start))
}
