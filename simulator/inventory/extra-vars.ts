import { AnsibleError, InputError } from '../base/errors'
import { resolveFrom } from '../base/paths'
import { isDict, type Dict } from '../values'
import { parseKeyValues } from '../values/key-values'
import { loadData, Source, type Loader } from '../yaml'
import { pastedCharacters } from './misread-pasted'
import type { Misreading, Setting } from './model'
import { assignmentsOf, startOfFile } from './settings'
import { loadVarsFile } from './vars-files'
import { findYamlMisreadings } from './yaml-misreadings'

const OWNER = { kind: 'extra', name: '-e' } as const

const placeOf = (index: number): Setting['span'] => ({ ...startOfFile('-e'), line: index + 1 })

/**
 * Each `-e` in turn: `@file`, JSON or YAML in braces, or `name=value` words, whose values are always text. On the
 * command line, a setting's line is the number of its `-e`.
 */
export function parseExtraVars(texts: readonly string[], loader: Loader, workingFolder: string): Setting[] {
  return texts.flatMap((text, index) => {
    if (text.startsWith('@')) return loadVarsFile(resolveFrom(workingFolder, text.slice(1)), OWNER, loader)
    const place = placeOf(index)
    const data = /^[[{]/.test(text) ? loadData(text, '-e', loader.vault) : keyValues(text, place)
    if (!isDict(data)) throw new InputError('-e takes name=value, a mapping in braces, or @file.', place)
    return assignmentsOf(data, place).map((assignment) => {
      const column = assignment.span === place ? text.indexOf(`${assignment.name}=`) + 1 : assignment.span.column
      return { ...assignment, span: { ...place, column: column || 1 }, owner: OWNER }
    })
  })
}

/** What Ansible reads otherwise than was meant. No fix edits the command line. */
export function findExtraMisreadings(texts: readonly string[], loader: Loader, workingFolder: string): Misreading[] {
  return texts.flatMap((text, index): Misreading[] => {
    if (text.startsWith('@')) {
      const found = findYamlMisreadings(loader.load(resolveFrom(workingFolder, text.slice(1))), 'variables')
      return found.map((misreading) => ({ ...misreading, fix: loader.usable(misreading.fix) }))
    }
    const source = new Source('-e', text)
    const slip = pastedCharacters(source, source.whole)
    if (!slip) return []
    const name = [...text.slice(0, slip.edits?.[0]?.offset).matchAll(/(\w+)=/g)].at(-1)?.[1]
    return [{ id: slip.id, severity: 'warning', message: slip.message, name, span: placeOf(index) }]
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
