import { yaml } from '@codemirror/lang-yaml'
import type { Extension } from '@codemirror/state'
import { ini } from './ini'
import { jinjaMarks } from './jinja'

export type Language = 'ini' | 'yaml' | 'text'

/** JSON is YAML too. */
export const languageOf = (path: string): Language => (/\.(ya?ml|json)(\.j2)?$/.test(path) ? 'yaml' : 'text')

export const languageSupport = (language: Language): Extension => [
  { ini, yaml: yaml(), text: [] }[language],
  jinjaMarks,
]

/** An inventory often has no ending, so its first statement tells. Vars files are always YAML. */
export function inventoryLanguage(path: string, text: string): Language {
  if (text.startsWith('#!')) return 'text'
  const statement = /^[ \t\ufeff]*([^\s#;].*)/m.exec(text)?.[1] ?? ''
  const isYaml = /\/(group|host)_vars\//.test(path) || /^(---|\{|[\w-]+:(\s|$))/.test(statement)
  return isYaml || languageOf(path) === 'yaml' ? 'yaml' : 'ini'
}
