import { AnsibleError } from '../base/errors'
import { dirname, isAbsolute, join, resolveFrom } from '../base/paths'
import { renderFile, type Syntax } from '../jinja'
import { Unknown, type Dict, type Value } from '../values/value'
import { definitionIn, layerOf, magic } from './definitions'
import type { Scope } from './scope'

/** The task's roles from the innermost, the folder of its file, then the playbook's. */
export function searchPath({ place, state }: Scope): string[] {
  const roles = place?.context.surroundings.roles.map(({ path }) => path).reverse() ?? []
  return [...new Set([...roles, ...(place?.context.folders.slice(0, 1) ?? []), state.playFolder])]
}

function candidates(scope: Scope, folder: string, name: string): string[] {
  if (/^~(\/|$)/.test(name)) {
    const home = scope.environment('HOME')
    return [join(typeof home === 'string' ? home : '/root', name.slice(1))]
  }
  if (isAbsolute(name)) return [resolveFrom('/', name)]
  return searchPath(scope).flatMap((base) => [resolveFrom(join(base, folder), name), resolveFrom(base, name)])
}

/** A file that is known to exist wins over a place on a control host elsewhere, where one may. */
export function findFile(scope: Scope, folder: string, name: string): string | undefined {
  const { control } = scope.state.world
  const places = candidates(scope, folder, name)
  return places.find((place) => typeof control.kind(place) === 'string') ?? places.find((place) => control.kind(place))
}

export function requireFile(scope: Scope, folder: string, name: string): string {
  const found = findFile(scope, folder, name)
  if (found !== undefined) return found
  throw new AnsibleError(`Could not find or access '${name}' on the Ansible Controller.`, 'AnsibleFileNotFound')
}

export function loadIncludedTemplate(scope: Scope, name: string): string | undefined {
  const { control } = scope.state.world
  const including = scope.overlay?.get('template_fullpath')?.value
  const beside = typeof including === 'string' ? resolveFrom(dirname(including), name) : undefined
  const path = findFile(scope, 'templates', name) ?? beside
  const source = path === undefined ? undefined : control.read(path)
  return source instanceof Unknown ? undefined : source
}

export const withVariables = (scope: Scope, extra: Dict | undefined): Scope =>
  extra
    ? scope.with(layerOf([...extra.keys()].flatMap((name) => definitionIn(extra, String(name), 'parameter') ?? [])))
    : scope

/** Renders a template file with the variables that Ansible adds for one. */
export function renderTemplateFile(scope: Scope, path: string, source: string, syntax?: Partial<Syntax>): Value {
  const added = {
    ansible_managed: scope.state.tree.config.setting('ansible_managed') ?? 'Ansible managed',
    template_path: path,
    template_fullpath: path,
    template_host: 'localhost',
    template_uid: 'root',
    template_run_date: new Unknown('the time of the run'),
  }
  return renderFile(source, scope.with(layerOf(Object.entries(added).map(([name, value]) => magic(name, value)))), {
    syntax,
  })
}
