import { Dialect } from '../../base/dialect'
import { AnsibleError, Unsupported } from '../../base/errors'
import type { Run } from '../../engine/run'
import { evaluateCondition, type TemplateContext } from '../../jinja'
import { Unknown, type Value } from '../../values'
import type { PlannedStart } from './outline'

const UNFORESEEN = new Unknown('what the rest of the run would find')

/**
 * Whether a run that stopped early would have gone on to a phase. A run that stopped before it made its `oo_` groups
 * is judged by the inventory's groups that they are made from.
 */
export function wouldStart(run: Run, { conditions }: PlannedStart): boolean {
  const { membership } = run
  const host = membership.members('masters')?.[0] ?? membership.hostNames()[0]
  if (host === undefined) return conditions.length === 0
  const variables = run.hostVariables(host)
  const groups = new Map<Value, Value>()
  for (const name of membership.groupNames()) {
    const members = [...(membership.members(name) ?? [])]
    groups.set(name, members)
    if (!groups.has(`oo_${name}_to_config`)) groups.set(`oo_${name}_to_config`, members)
  }
  const context: TemplateContext = {
    dialect: new Dialect(),
    resolve: (name) => (name === 'groups' ? groups : variables.get(name)),
    treeFilter: () => undefined,
    treeTest: () => undefined,
    lookup: () => UNFORESEEN,
    loadTemplate: () => undefined,
    pathKind: () => UNFORESEEN,
    environment: () => UNFORESEEN,
    random: () => 0,
  }
  return conditions.every((condition) => {
    try {
      return (typeof condition === 'string' ? evaluateCondition(condition, context) : condition) !== false
    } catch (error) {
      if (error instanceof AnsibleError || error instanceof Unsupported) return true
      throw error
    }
  })
}
