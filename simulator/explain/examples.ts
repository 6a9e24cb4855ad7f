import type { Files } from '../base/files'
import { join } from '../base/paths'
import { decodeText } from '../base/text'

/** What a tree's example inventories say of a variable. */
export interface Example {
  readonly comment: string
  readonly values: readonly string[]
  readonly file: string
  readonly line: number
}

const FOLDERS = ['inventory', 'inventory/byo']
const SETTING = /^#? ?([a-z]\w*_\w+) ?=(.*)/
const MAX_COMMENT_LINES = 14

/** A setting is described by the comment above it or, failing that, by the last one of its paragraph. */
function readExample(file: string, text: string, into: Map<string, Example>): void {
  let comment: string[] = []
  let afterSetting = false
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [, name, value = ''] = SETTING.exec(line) ?? []
    if (name) {
      const known = into.get(name) ?? {
        comment: comment.slice(-MAX_COMMENT_LINES).join('\n').trim(),
        values: [],
        file,
        line: index + 1,
      }
      into.set(name, { ...known, values: [...new Set([...known.values, value.trim()])] })
    } else if (!line.startsWith('#')) comment = []
    else comment = [...(afterSetting ? [] : comment), line.replace(/^#+ ?| *#+$/g, '')]
    afterSetting = name !== undefined
  }
}

/** By variable. The longest file comes first, as it explains the most. */
export function examplesOf(files: Files, root: string): Map<string, Example> {
  const examples = new Map<string, Example>()
  const texts = FOLDERS.map((folder) => join(root, folder))
    .flatMap((folder) => files.list(folder).flatMap((name) => (name.endsWith('.example') ? [join(folder, name)] : [])))
    .map((file) => ({ file, text: decodeText(files.read(file) ?? new Uint8Array()) }))
  for (const { file, text } of texts.sort((a, b) => b.text.length - a.text.length)) readExample(file, text, examples)
  return examples
}
