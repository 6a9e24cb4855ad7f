import { AnsibleError } from '../../base/errors'
import { basename, extname, join } from '../../base/paths'
import { asList } from '../../playbook'
import { compileRegex, pyStr, toBoolean } from '../../values'
import { dict, isDict, Unknown, type Dict, type Value } from '../../values/value'
import { loadData } from '../../yaml'
import type { Scope } from '../scope'
import { findFile, requireFile } from '../search-path'
import { computed, firstOf, refused, type Action } from './action'

const IDENTIFIER = /^[A-Za-z_]\w*$/

const badName = (name: string): string =>
  `The variable name '${name}' is not valid. Variables must start with a letter or underscore character, ` +
  'and contain only letters, numbers and underscores.'

const withTemplatedKeys = (source: Dict, scope: Scope): [string, Value][] =>
  [...source].map(([key, value]) => [pyStr(scope.template(key)), value])

export const setFact: Action = ({ args, scope }) => {
  const facts: Dict = new Map()
  for (const [name, value] of withTemplatedKeys(args, scope)) {
    if (name === 'cacheable') continue
    if (!IDENTIFIER.test(name)) return refused(badName(name))
    const isWord = typeof value === 'string' && /^(true|false|yes|no)$/i.test(value)
    facts.set(name, isWord ? toBoolean(value) === true : value)
  }
  return computed({ changed: false, ansible_facts: facts })
}

export const setStats: Action = ({ args, scope }) => {
  const data = args.get('data') ?? dict()
  if (!isDict(data)) return refused("The 'data' option needs to be a dictionary/hash")
  const entries = withTemplatedKeys(data, scope)
  const [bad] = entries.find(([name]) => !IDENTIFIER.test(name)) ?? []
  if (bad !== undefined) return refused(badName(bad))
  const [per_host = false, aggregate = true] = ['per_host', 'aggregate'].map((key) => toBoolean(args.get(key) ?? null))
  return computed({ changed: false, ansible_stats: dict({ data: new Map(entries), per_host, aggregate }) })
}

function filesBelow(scope: Scope, folder: string, depth: number): string[] {
  const { control } = scope.state.world
  const paths = control.list(folder).map((name) => join(folder, name))
  const deeper = depth === 1 ? [] : paths.filter((path) => control.kind(path) === 'directory')
  return [
    ...paths.filter((path) => control.kind(path) === 'file'),
    ...deeper.flatMap((path) => filesBelow(scope, path, depth - 1)),
  ]
}

function varsFilesIn(scope: Scope, folder: string, args: Dict): string[] {
  const found = findFile(scope, 'vars', folder)
  if (found === undefined) throw new AnsibleError(`${folder} directory does not exist`)
  const extensions = asList(args.get('extensions') ?? ['yaml', 'yml', 'json'])
  const wanted = compileRegex(pyStr(args.get('files_matching') ?? ''))
  const ignored = asList(args.get('ignore_files')).map((pattern) => compileRegex(`${pyStr(pattern)}$`))
  return filesBelow(scope, found, Number(args.get('depth') ?? 0) || 50).filter((path) => {
    const name = basename(path)
    return (
      extensions.includes(extname(name).slice(1)) &&
      name.search(wanted) >= 0 &&
      ignored.every((pattern) => name.search(pattern) < 0)
    )
  })
}

/** A file that the run itself wrote is known only to the world. */
export function loadVarsFile({ state }: Scope, path: string): Dict | Unknown {
  const text = state.world.control.read(path)
  if (text instanceof Unknown) return text
  const data = state.tree.isFile(path) ? state.tree.load(path) : loadData(text ?? '', path)
  if (data === null) return new Map()
  if (isDict(data) || data instanceof Unknown) return data
  throw new AnsibleError(`${path} must be stored as a dictionary/hash`)
}

export const includeVars: Action = ({ args, scope }) => {
  const folder = args.get('dir')
  const given = folder ?? firstOf(args, 'file', '_raw_params') ?? ''
  const paths =
    given instanceof Unknown
      ? []
      : folder
        ? varsFilesIn(scope, pyStr(folder), args)
        : [requireFile(scope, 'vars', pyStr(given).trim())]
  const parts = paths.map((path) => loadVarsFile(scope, path))
  const unknown = [given, ...parts].find((part) => part instanceof Unknown)
  if (unknown) scope.state.incomplete ??= unknown.reason
  const known = parts.filter(isDict)
  const all = known.length === 1 && known[0] ? known[0] : new Map(known.flatMap((part) => [...part]))
  const name = args.get('name')
  return computed({
    changed: false,
    ansible_facts: name ? new Map([[name, all]]) : all,
    ansible_included_var_files: paths,
  })
}
