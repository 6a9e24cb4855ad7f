import { AnsibleError, UndefinedError, Unsupported } from '../../base/errors'
import { basename, dirname, isAbsolute, join, resolveFrom } from '../../base/paths'
import { wildcardToRegex } from '../../inventory'
import { convertText, type Keywords, type Syntax } from '../../jinja'
import {
  dict,
  isDict,
  iterate,
  pyStr,
  regexMatch,
  toBoolean,
  truthy,
  Unknown,
  type Dict,
  type Value,
} from '../../values'
import { parseKeyValues } from '../../values/key-values'
import { isVaulted, VaultText } from '../../yaml'
import type { Lookup, LookupContext } from '../plugins'
import { flattenOnce, known, textOf } from './terms'

/** The text of a file on the control host. Throws Unknown where it cannot be known. */
export function readText(path: string | undefined, context: LookupContext, complaint: string): string {
  const text = path === undefined ? undefined : context.control.read(path)
  if (text === undefined) throw new AnsibleError(complaint)
  if (text instanceof Unknown) throw text
  const plain = isVaulted(text) ? new VaultText(text, context.vault).reveal() : text
  if (plain instanceof Unknown) throw plain
  return plain
}

const file: Lookup = (terms, keywords, context) =>
  terms.map(known).map((term) => {
    const name = pyStr(term)
    let text = readText(context.findFile('files', name), context, `could not locate file in lookup: ${name}`)
    if (truthy(keywords.get('lstrip') ?? false)) text = text.trimStart()
    return truthy(keywords.get('rstrip') ?? true) ? text.trimEnd() : text
  })

const template: Lookup = (terms, keywords, context) =>
  terms.map(textOf).map((name) => {
    const path = context.findFile('templates', name)
    const source = readText(path, context, `the template file ${name} could not be found for the lookup`)
    const extra = keywords.get('template_vars')
    const text = context.renderFile(path!, source, isDict(extra) ? extra : undefined, syntaxOf(keywords))
    const converts = truthy(keywords.get('convert_data') ?? true) && text !== source
    return converts && typeof text === 'string' ? convertText(text, context) : text
  })

function syntaxOf(keywords: Keywords): Partial<Syntax> | undefined {
  const marks = (['variable_start_string', 'variable_end_string'] as const).filter((name) => keywords.has(name))
  return marks.length > 0 ? Object.fromEntries(marks.map((name) => [name, pyStr(keywords.get(name)!)])) : undefined
}

/** Throws Unknown for a folder that cannot be listed, since an empty result would be a guess. */
function listFolder(folder: string, { control }: LookupContext): readonly string[] {
  known(control.kind(folder) ?? null)
  return control.list(folder)
}

const fileglob: Lookup = (terms, _, context) =>
  terms.map(textOf).flatMap((term) => {
    const name = basename(term)
    const regex = wildcardToRegex(name)
    const folders = term.includes('/')
      ? [context.findFile('files', dirname(term))].filter((folder) => folder !== undefined)
      : searchPath(context).flatMap((folder) => [join(folder, 'files'), folder])
    for (const folder of folders) {
      const found = listFolder(folder, context)
        .filter((entry) => regexMatch(regex, entry) && (name.startsWith('.') || !entry.startsWith('.')))
        .map((entry) => join(folder, entry))
        .filter((path) => context.control.kind(path) === 'file')
      if (found.length > 0) return found
    }
    return []
  })

const searchPath = (context: LookupContext): string[] =>
  iterate(context.variables.get('ansible_search_path') ?? [playbookFolder(context)]).map(pyStr)

const playbookFolder = ({ variables, control }: LookupContext): string =>
  pyStr(variables.get('playbook_dir') ?? control.workingFolder)

const MAX_TREE_DEPTH = 40
const STAT_FIELDS = ['uid', 'gid', 'owner', 'group', 'mode', 'size', 'mtime', 'ctime']

const filetree: Lookup = (terms, _, context) => {
  const found = new Map<string, Dict>()
  const walk = (root: string, inner: string): void => {
    if (inner.split('/').length > MAX_TREE_DEPTH)
      throw new Unsupported(`the filetree lookup of ${root}, which never ends`)
    const paths = listFolder(join(root, inner), context).map((name) => join(inner, name))
    const folders = paths.filter((path) => context.control.kind(join(root, path)) === 'directory')
    for (const path of new Set([...folders, ...paths])) {
      const state: Record<string, Value> = folders.includes(path)
        ? { state: 'directory' }
        : { state: 'file', src: join(root, path) }
      const stat = Object.fromEntries(STAT_FIELDS.map((field) => [field, new Unknown(`the ${field} of ${path}`)]))
      if (!found.has(path)) found.set(path, dict({ root, path, ...state, ...stat }))
    }
    for (const folder of folders) walk(root, folder)
  }
  for (const term of terms.map(textOf)) {
    const root = context.findFile('files', term)
    if (root !== undefined) walk(term.endsWith('/') ? `${root}/` : root, '')
  }
  return [...found.values()]
}

const firstFound: Lookup = (terms, _, context) => {
  const folder = context.action.includes('template') ? 'templates' : context.action.includes('var') ? 'vars' : 'files'
  for (const candidate of terms.some(isDict) ? candidatesOf(terms) : flattenOnce(terms)) {
    const name = templateIfDefined(candidate, context)
    const path = name === undefined ? undefined : context.findFile(folder, pyStr(known(name)))
    if (path !== undefined && known(context.control.kind(path) ?? null)) return [path]
  }
  if (toBoolean(terms.findLast(isDict)?.get('skip') ?? false)) return []
  const advice = "Use errors='ignore' to allow this task to be skipped if no files are found"
  throw new AnsibleError(`No file was found when using first_found. ${advice}`, 'AnsibleLookupError')
}

function candidatesOf(terms: Value[]): Value[] {
  const names = (value: Value | undefined, marks: RegExp): string[] =>
    typeof value === 'string'
      ? value.split(marks).filter(Boolean)
      : iterate(value ?? [])
          .map(known)
          .map(pyStr)
  return terms.reduce<Value[]>((earlier, term) => {
    if (!isDict(term)) return [...earlier, term]
    const [files, paths] = [names(term.get('files'), /[ ,;]/), names(term.get('paths'), /[ ,:;]/)]
    // A term with no paths makes Ansible 2.9 forget the terms before it.
    if (paths.length === 0) return files
    return [...earlier, ...paths.flatMap((path) => files.map((name) => (isAbsolute(name) ? name : `${path}/${name}`)))]
  }, [])
}

function templateIfDefined(value: Value, context: LookupContext): Value | undefined {
  try {
    return context.template(value)
  } catch (error) {
    if (error instanceof UndefinedError) return undefined
    throw error
  }
}

/** Gives the password that an earlier run saved. A new one would be random, and nothing is written. */
const password: Lookup = (terms, _, context) =>
  terms.map(textOf).map((term) => {
    const options = parseKeyValues(term.replace(/^[^ ]*/, ''))
    const name = [term.split(' ')[0], options.get('_raw_params')].filter(Boolean).join(' ')
    const unknown = [...options.keys()].filter((key) => !/^(length|encrypt|chars|_raw_params)$/.test(pyStr(key)))
    if (unknown.length > 0)
      throw new AnsibleError(`Unrecognized parameter(s) given to password lookup: ${unknown.join(', ')}`)
    const saved = name === '/dev/null' ? undefined : context.control.read(resolveFrom(playbookFolder(context), name))
    if (typeof saved !== 'string' || options.has('encrypt'))
      return new Unknown("a password that lookup('password') makes")
    return saved.trimEnd().replace(/ salt=\S*$/, '')
  })

export const FILE_LOOKUPS: Readonly<Record<string, Lookup>> = {
  file,
  fileglob,
  filetree,
  first_found: firstFound,
  password,
  template,
}
