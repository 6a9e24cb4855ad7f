import type { Dialect } from '../base/dialect'
import { AnsibleError, Unsupported } from '../base/errors'
import { Unknown, type Value } from '../values/value'
import type { Filter, Keywords, TemplateContext } from './context'
import { COLLECTION_FILTERS } from './filters/collections'
import { DATA_FILTERS } from './filters/data'
import { DATE_FILTERS } from './filters/dates'
import { DICT_FILTERS } from './filters/dicts'
import { HASH_FILTERS } from './filters/hashes'
import { IP_FILTERS } from './filters/ipaddr'
import { LAYOUT_FILTERS } from './filters/layout'
import { LOGIC_FILTERS } from './filters/logic'
import { NETWORK_FILTERS } from './filters/networks'
import { NUMBER_FILTERS } from './filters/numbers'
import { PATH_FILTERS } from './filters/paths'
import { RANDOM_FILTERS } from './filters/random'
import { REGEX_FILTERS } from './filters/regex'
import { SELECTION_FILTERS } from './filters/selection'
import { SET_FILTERS } from './filters/sets'
import { TEXT_FILTERS } from './filters/text'
import { URL_FILTERS } from './filters/urls'
import { unroll } from './finalize'
import { syntaxError } from './lexer'
import { own, unknownAmong, type Table } from './signature'
import { ANSIBLE_TESTS } from './tests/ansible'
import { JINJA_TESTS } from './tests/jinja'

export type PluginKind = 'filter' | 'test'

let tables: Readonly<Record<PluginKind, Table>> | undefined

// Put together on first use, since `map` and `select` import this file in turn.
const builtIns = (): Readonly<Record<PluginKind, Table>> =>
  (tables ??= {
    filter: {
      ...COLLECTION_FILTERS,
      ...DATA_FILTERS,
      ...DATE_FILTERS,
      ...DICT_FILTERS,
      ...HASH_FILTERS,
      ...IP_FILTERS,
      ...LAYOUT_FILTERS,
      ...LOGIC_FILTERS,
      ...NETWORK_FILTERS,
      ...NUMBER_FILTERS,
      ...PATH_FILTERS,
      ...RANDOM_FILTERS,
      ...REGEX_FILTERS,
      ...SELECTION_FILTERS,
      ...SET_FILTERS,
      ...TEXT_FILTERS,
      ...URL_FILTERS,
    },
    test: { ...JINJA_TESTS, ...ANSIBLE_TESTS },
  })

const words = (text: string): string[] => text.split(' ')

/** The minor version of Ansible 2 that brought each name. */
const SINCE = new Map(
  Object.entries({
    4: 'strftime urlsplit',
    5: 'flatten rekey_on_member version successful',
    6: 'dict2items subelements random_mac cidr_merge expandvars started finished reachable unreachable',
    7: 'items2dict from_yaml_all ipmath',
    8: 'contains urldecode',
    10: 'path_join truthy falsy',
    11: 'split items',
  }).flatMap(([minor, names]) => words(names).map((name) => [name, Number(minor)] as const)),
)

/** Real, and not simulated. */
const UNSUPPORTED: Readonly<Record<PluginKind, readonly string[]>> = {
  filter: words(
    'urlize parse_cli parse_cli_textfsm parse_xml type5_pw hash_salt comp_type5 vlan_parser ' +
      'k8s_config_resource_name gcp_kms_encrypt gcp_kms_decrypt vault unvault',
  ),
  test: words('vault_encrypted uri url urn'),
}

/** These decide for themselves what an unknown argument means. */
const TAKES_UNKNOWN = new Set(words('default d mandatory ternary defined undefined'))

const shortName = (name: string): string =>
  name.includes('.') ? name.replace(/^ansible\.(builtin|legacy)\./, '') : name

function builtInPlugin(kind: PluginKind, fullName: string, dialect: Dialect): Filter | undefined {
  const name = shortName(fullName)
  if (!dialect.since(2, SINCE.get(name) ?? 0)) return undefined
  // Until 2.9, each of Ansible's tests was a filter too.
  return (
    own(builtIns()[kind], name) ?? (kind === 'filter' && !dialect.since(2, 9) ? own(ANSIBLE_TESTS, name) : undefined)
  )
}

function treePlugin(kind: PluginKind, name: string, context: TemplateContext): Filter | undefined {
  if (kind === 'test') return context.treeTest(name)
  return context.treeFilter(name) ?? (context.dialect.since(2, 9) ? undefined : context.treeTest(name))
}

const isUnsupported = (kind: PluginKind, name: string): boolean =>
  shortName(name).includes('.') || UNSUPPORTED[kind].includes(shortName(name))

/** Ansible refuses a template that names a missing filter or test, even in a branch that is never taken. */
export function checkPlugins(kind: PluginKind, names: ReadonlySet<string>, context: TemplateContext): void {
  for (const name of names)
    if (!builtInPlugin(kind, name, context.dialect) && !treePlugin(kind, name, context) && !isUnsupported(kind, name))
      throw syntaxError(`no ${kind} named '${name}'`)
}

export function applyPlugin(
  kind: PluginKind,
  name: string,
  input: Value,
  args: Value[],
  keywords: Keywords,
  context: TemplateContext,
): Value {
  const plugin = treePlugin(kind, name, context) ?? builtInPlugin(kind, name, context.dialect)
  if (!plugin) {
    if (isUnsupported(kind, name)) throw new Unsupported(`the ${kind} '${name}'`)
    throw new AnsibleError(`no ${kind} named '${name}'`, 'TemplateRuntimeError')
  }
  const unknown = input instanceof Unknown ? input : unknownAmong(args, keywords)
  if (unknown && !TAKES_UNKNOWN.has(shortName(name))) return unknown
  return unroll(plugin(input, args, keywords, context), context)
}
