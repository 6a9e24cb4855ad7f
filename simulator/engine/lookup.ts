import { AnsibleError, UndefinedError, Unsupported } from '../base/errors'
import type { Keywords } from '../jinja/context'
import { shortName } from '../playbook'
import { truthy } from '../values'
import { Unknown, type Value } from '../values/value'
import { builtInLookup } from './lookups'
import type { Lookup, LookupContext } from './plugins'
import type { Scope } from './scope'
import { findFile, renderTemplateFile, withVariables } from './search-path'

export function lookupContext(scope: Scope): LookupContext {
  return {
    dialect: scope.dialect,
    control: scope.state.world.control,
    vault: scope.state.tree.loader.vault,
    variables: scope.variables,
    rawVariables: scope.rawVariables,
    template: (value, extra) => withVariables(scope, extra).render(value),
    renderFile: (path, source, extra, syntax) => renderTemplateFile(withVariables(scope, extra), path, source, syntax),
    findFile: (folder, name) => findFile(scope, folder, name),
    action: scope.place?.node.action ?? '',
    random: () => scope.random(),
  }
}

export function findLookup({ state }: Scope, fullName: string): Lookup {
  const name = shortName(fullName.toLowerCase())
  const lookup = state.plugins.lookup(name, state.tree.pluginFolders('lookup')) ?? builtInLookup(name)
  if (lookup) return lookup
  throw name.includes('.')
    ? new Unsupported(`the lookup '${name}'`)
    : new AnsibleError(`lookup plugin (${name}) not found`)
}

const OWN_KEYWORDS = ['wantlist', 'errors', 'allow_unsafe']

/** `lookup()` and `query()`. */
export function runLookup(scope: Scope, name: string, terms: Value[], keywords: Keywords): Value {
  const lookup = findLookup(scope, name)
  const wantsList = truthy(keywords.get('wantlist') ?? false)
  const { collector } = scope.state
  // Ansible templates the terms once more, so `lookup('file', '{{ path }}')` works.
  const rendered = collector.unsafe ? terms : terms.map((term) => scope.render(term))
  let found: Value
  try {
    found = lookup(
      rendered,
      new Map([...keywords].filter(([key]) => !OWN_KEYWORDS.includes(key))),
      lookupContext(scope),
    )
  } catch (error) {
    if (!(error instanceof AnsibleError) || error instanceof UndefinedError) throw error
    if (keywords.get('errors') === 'ignore' || keywords.get('errors') === 'warn') return wantsList ? [] : null
    throw new AnsibleError(
      `An unhandled exception occurred while running the lookup plugin '${name}'. ` +
        `Error was a <class '${error.type}'>, original message: ${error.message}`,
    )
  }
  if (!truthy(keywords.get('allow_unsafe') ?? false)) collector.unsafe = true
  if (wantsList || !Array.isArray(found) || found.length === 0) return found
  if (found.every((item) => typeof item === 'string')) return found.join(',')
  return found.length === 1 ? (found[0] ?? null) : (found.find((item) => item instanceof Unknown) ?? found)
}
