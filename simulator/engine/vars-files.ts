import { AnsibleError, UndefinedError } from '../base/errors'
import { resolveFrom } from '../base/paths'
import { asList } from '../playbook'
import { pyStr } from '../values'
import { dict, isDict, Unknown, type Dict, type Value } from '../values/value'
import { loadVarsFile } from './actions/variables'
import type { Scope } from './scope'

/** One entry of `vars_files`: the first of its names that exists. Undefined where a name cannot be templated yet. */
export function loadVarsEntry(entry: Value, scope: Scope): Dict | undefined {
  const { state } = scope
  try {
    for (const name of asList(entry)) {
      const given = scope.template(name)
      const path = resolveFrom(state.playFolder, pyStr(given))
      if (!(given instanceof Unknown) && !state.world.control.kind(path)) continue
      const vars = given instanceof Unknown ? given : loadVarsFile(scope, path)
      if (isDict(vars)) return vars
      state.incomplete ??= vars.reason
      return dict()
    }
  } catch (error) {
    if (error instanceof UndefinedError) return undefined
    throw error
  }
  throw new AnsibleError(`vars file ${pyStr(entry)} was not found`)
}

/** The answers to `vars_prompt`, which only the person at the keyboard knows. */
export function promptedVariables(prompts: Value | undefined): Dict {
  const names = asList(prompts).flatMap((prompt) => (isDict(prompt) ? (prompt.get('name') ?? []) : []))
  return new Map(names.map((name) => [name, new Unknown(`the answer to the prompt for ${pyStr(name)}`)]))
}
