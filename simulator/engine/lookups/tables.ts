import { AnsibleError } from '../../base/errors'
import { regexEscape, regexMatch } from '../../values'
import type { Lookup } from '../plugins'
import { readText } from './files'
import { textOf } from './terms'

type Options = Record<string, string | undefined>

/** The term's key, and its `name=value` words over the defaults. */
function readOptions([key = '', ...words]: readonly string[], defaults: Options): [string, Options] {
  const options = { ...defaults }
  for (const word of words) {
    const [name = '', value, extra] = word.split('=')
    if (!Object.hasOwn(defaults, name)) throw new AnsibleError(`${name} not in paramvals`)
    if (value === undefined || extra !== undefined) throw new AnsibleError(`cannot read ${word} as name=value`)
    options[name] = value
  }
  return [key, options]
}

const CSV_DEFAULTS = { col: '1', default: undefined, delimiter: 'TAB', file: 'ansible.csv', encoding: 'utf-8' }

export const csvfile: Lookup = (terms, _, context) =>
  terms.map(textOf).flatMap((term) => {
    const [key, options] = readOptions(term.trim().split(/\s+/), CSV_DEFAULTS)
    const text = readText(context.findFile('files', options.file!), context, `csvfile: no file ${options.file}`)
    const row = readRows(text, options.delimiter === 'TAB' ? '\t' : options.delimiter!).find(([first]) => first === key)
    const cell = row ? row.at(Number(options.col)) : options.default
    if (row && cell === undefined) throw new AnsibleError('csvfile: list index out of range')
    return cell ?? []
  })

/** As Python's csv module, in its Excel dialect. */
function readRows(text: string, delimiter: string): string[][] {
  if (delimiter.length !== 1) throw new AnsibleError('csvfile: "delimiter" must be a 1-character string')
  const mark = regexEscape(delimiter)
  const cells = new RegExp(`(?:"([^"]*(?:""[^"]*)*)")?([^${mark}\\r\\n]*)(${mark}|\\r\\n?|\\n|$)`, 'g')
  const rows: string[][] = [[]]
  for (const [, quoted = '', bare, end] of text.matchAll(cells)) {
    rows.at(-1)!.push(quoted.replaceAll('""', '"') + bare)
    if (end !== delimiter) rows.push([])
  }
  return rows
}

const INI_DEFAULTS = {
  file: 'ansible.ini',
  re: undefined,
  default: undefined,
  section: 'global',
  type: 'ini',
  encoding: 'utf-8',
}
const INI_OPTION = / (?=(?:type|section|file|re|default|encoding)=)/

export const ini: Lookup = (terms, _, context) =>
  terms.map(textOf).flatMap((term) => {
    const [key, options] = readOptions(term.trim().replace(/\s+/g, ' ').split(INI_OPTION), INI_DEFAULTS)
    const text = readText(context.findFile('files', options.file!), context, `Invalid filename: '${options.file}'`)
    const section = options.type === 'properties' ? 'java_properties' : options.section!
    const values = readSection(options.type === 'properties' ? `[${section}]\n${text}` : text, section)
    const names = options.re ? [...values.keys()].filter((name) => regexMatch(key, name)) : [key.toLowerCase()]
    return names.flatMap((name) => (values.has(name) ? interpolate(name, values, 0) : (options.default ?? [])))
  })

/** As Python's configparser: names are in lower case, a deeper line continues a value, and [DEFAULT] lies beneath. */
function readSection(text: string, wanted: string): Map<string, string> {
  const sections = new Map([['DEFAULT', new Map<string, string>()]])
  let section: Map<string, string> | undefined
  let open: { readonly name: string; readonly indent: number } | undefined
  for (const written of text.split(/\r\n?|\n/)) {
    const [line, indent] = [written.trim(), written.search(/\S/)]
    const header = /^\[([^\]]+)\]/.exec(line)?.[1]
    const mark = line.search(/[=:]/)
    if (line === '' || /^[#;]/.test(line)) continue
    if (section && open && indent > open.indent) section.set(open.name, `${section.get(open.name)}\n${line}`)
    else if (header) {
      sections.set(header, (section = sections.get(header) ?? new Map()))
      open = undefined
    } else if (!section) throw new AnsibleError('File contains no section headers.', 'MissingSectionHeaderError')
    else if (mark < 1) throw new AnsibleError('Source contains parsing errors', 'ParsingError')
    else {
      open = { name: line.slice(0, mark).trim().toLowerCase(), indent }
      section.set(open.name, line.slice(mark + 1).trim())
    }
  }
  if (!sections.has(wanted)) throw new AnsibleError(`No section: '${wanted}'`, 'NoSectionError')
  return new Map([...sections.get('DEFAULT')!, ...sections.get(wanted)!])
}

const interpolate = (name: string, values: ReadonlyMap<string, string>, depth: number): string =>
  values.get(name)!.replace(/%(?:%|\(([^)]+)\)s)?/g, (mark, other?: string) => {
    if (mark === '%%') return '%'
    if (other && values.has(other.toLowerCase()) && depth < 10)
      return interpolate(other.toLowerCase(), values, depth + 1)
    throw new AnsibleError(`Bad value substitution in option '${name}'`, 'InterpolationError')
  })
