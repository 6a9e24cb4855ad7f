import type { Step } from '../../engine'
import type { Setting } from '../../inventory'
import { PyFloat, pyStr, toBoolean, Tuple } from '../../values'
import type { Observation, Rule } from './rule'
import { blameSetting, changing } from './views/blame'
import type { Install } from './views/install'

/** INI reads 1e3, 0x10 and 1,2 as Python would. The misreading of 3.10 is the inventory's own to report. */
function* reinterpreted(install: Install): Generator<Observation> {
  for (const setting of install.settings) {
    const { name, value, typed } = setting
    const isNumber = typeof value === 'number' || typeof value === 'bigint' || value instanceof PyFloat
    const isOther =
      value instanceof Tuple
        ? !typed?.startsWith('(')
        : isNumber && !/^["']?-?(0|[1-9]\d*)(\.\d+)?["']?$/.test(typed?.replace(/\s+#.*/, '') ?? '0')
    if (typed === undefined || !isOther) continue
    const [kind, culprit] = [isNumber ? 'a number' : 'a tuple', blameSetting(setting)]
    yield {
      id: 'value-changed-type',
      subject: name,
      phase: null,
      message: `Ansible reads the value of ${name} as ${kind}, which is not written back as it was typed.`,
      seen: kind,
      wanted: 'text',
      culprits: [culprit],
      remedy: isNumber ? changing(culprit, 'Keep it as text', typed) : undefined,
    }
  }
}

/** A condition that is a bare name alone is evaluated again, so "false" is false there. In any other it is true. */
function takesAsTrue({ conditions }: Step, name: string): boolean {
  const bare = new RegExp(`^${name}( *\\| *default\\([^()]*\\))?$`)
  return conditions.map(pyStr).some((condition) => {
    if (!condition.includes(name) || condition.trim() === name || / or /.test(condition)) return false
    return condition.split(' and ').some((term) => bare.test(term.trim()))
  })
}

function* textTakenAsTrue(install: Install): Generator<Observation> {
  const { run, phases } = install.simulated
  const isOffAsText = ({ value }: Setting): boolean => typeof value === 'string' && toBoolean(value) === false
  for (const setting of install.settings.filter(isOffAsText)) {
    const { name, value } = setting
    const step = run.steps.find(
      (one) =>
        takesAsTrue(one, name) &&
        one.results.some(({ status, host }) => status === 'ok' && install.definition(name, host)?.value === value),
    )
    if (!step) continue
    const culprit = blameSetting(setting)
    yield {
      id: 'value-changed-type',
      subject: name,
      phase: phases.of(step),
      message: `${name} is the text "${pyStr(value)}", and the task "${step.name}" takes any text for true.`,
      seen: `the text "${pyStr(value)}"`,
      wanted: 'the boolean False',
      culprits: [culprit],
      remedy: changing(culprit, 'Write False', false),
    }
  }
}

export const changedType: Rule = (install) => [...reinterpreted(install), ...textTakenAsTrue(install)]
