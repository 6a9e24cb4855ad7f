import { Dialect } from '../../simulator/base/dialect'
import { AnsibleError, UndefinedError } from '../../simulator/base/errors'
import { isTemplate, templateText } from '../../simulator/jinja'
import { dumpJson, parseJson, typeName } from '../../simulator/values'
import { variables } from '../cases/jinja/real.js'

/** A context over plain variables, which notes each one that is read. */
export function contextOf(values = {}, { version, ...overrides } = {}) {
  const stored = values instanceof Map ? values : new Map(Object.entries(values))
  const isTemplated = (name) => typeof stored.get(name) === 'string' && isTemplate(stored.get(name))
  const valueOf = (name) => {
    try {
      return isTemplated(name) ? templateText(stored.get(name), context) : stored.get(name)
    } catch (error) {
      if (error instanceof UndefinedError || !(error instanceof AnsibleError)) throw error
      throw new AnsibleError(`An unhandled exception occurred while templating '${stored.get(name)}'`)
    }
  }
  const context = {
    dialect: new Dialect(version),
    reads: [],
    resolve: (name) => context.reads.push(name) && valueOf(name),
    probe: valueOf,
    isTemplated,
    treeFilter: () => undefined,
    treeTest: () => undefined,
    lookup: (_, terms) => terms,
    loadTemplate: () => undefined,
    pathKind: () => undefined,
    environment: () => undefined,
    random: () => 0.5,
    ...overrides,
  }
  return context
}

const CASE_VARIABLES = parseJson(variables)

/** In the form that tests/cases/jinja/templar.py gives. */
export function outcomeOf(template, version) {
  let value
  try {
    value = templateText(template, contextOf(CASE_VARIABLES, { version }))
  } catch (error) {
    if (!(error instanceof AnsibleError)) throw error
    return error instanceof UndefinedError ? { undefined: error.message } : { error: error.message }
  }
  try {
    return { value: dumpJson(value, { ensureAscii: false }) }
  } catch {
    return { value: typeName(value) }
  }
}

/** The value, or only the kind of failure. Addresses in memory differ in each process. */
export const gist = (outcome) =>
  outcome.value?.replace(/ at 0x[\da-f]+/gi, '') ?? ('undefined' in outcome ? 'fails as undefined' : 'fails')
