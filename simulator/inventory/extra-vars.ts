import { AnsibleError, InputError } from '../base/errors'
import { resolveFrom } from '../base/paths'
import { isDict, type Dict } from '../values'
import { parseKeyValues } from '../values/key-values'
import { loadData, type Loader } from '../yaml'
import type { Setting } from './model'
import { assignmentsOf, startOfFile } from './settings'
import { loadVarsFile } from './vars-files'

const OWNER = { kind: 'extra', name: '-e' } as const

/**
 * Each `-e` in turn: `@file`, JSON or YAML in braces, or `name=value` words, whose values are always text. On the
 * command line, a setting's line is the number of its `-e`.
 */
export function parseExtraVars(texts: readonly string[], loader: Loader, workingFolder: string): Setting[] {
  return texts.flatMap((text, index) => {
    if (text.startsWith('@')) return loadVarsFile(resolveFrom(workingFolder, text.slice(1)), OWNER, loader)
    const place = { ...startOfFile('-e'), line: index + 1 }
    const data = /^[[{]/.test(text) ? loadData(text, '-e', loader.vault) : keyValues(text, place)
    if (!isDict(data)) throw new InputError('-e takes name=value, a mapping in braces, or @file.', place)
    return assignmentsOf(data, place).map((assignment) => {
      const column = assignment.span === place ? text.indexOf(`${assignment.name}=`) + 1 : assignment.span.column
      return { ...assignment, span: { ...place, column: column || 1 }, owner: OWNER }
    })
  })
}

function keyValues(text: string, place: Setting['span']): Dict {
  try {
    return parseKeyValues(text)
  } catch (error) {
    if (!(error instanceof AnsibleError)) throw error
    throw new InputError('A quote or a "{{" in this -e is never closed.', place)
  }
}
