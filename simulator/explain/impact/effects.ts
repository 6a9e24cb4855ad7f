import type { Outcome, Run, Step, TaskResult } from '../../engine'
import { pyRepr, pyStr, truthy, type Value } from '../../values'

/** One change that a task makes on a host: a file that it sends, or else its arguments. */
export interface Effect {
  readonly step: Step
  readonly result: TaskResult
  /** The file's path, where it is one. */
  readonly file?: string
  readonly value: Value
}

/** The model numbers its temporary names, so one more task shifts them all. */
export const withoutTemporaryNames = (text: string): string => text.replace(/x{3,}[0-9a-z]{1,3}\b/g, 'XXXXXX')

/** Facts are worked out anew by every run, and the inventory's groups exist only on the control host. */
function changesHost({ args, result }: Outcome): boolean {
  const isInternal = ['ansible_facts', 'add_host', 'add_group'].some((key) => result.has(key))
  return args !== undefined && truthy(result.get('changed') ?? false) && !isInternal
}

/** By what the task is, and not by its number in the run, which edits shift. */
export function effectsOf(run: Run, wanted: (step: Step) => boolean): Map<string, Effect> {
  const effects = new Map<string, Effect>()
  for (const step of run.steps.filter(wanted)) {
    const place = [step.play.span, ...step.includes, step.span].map((span) => `${span?.file}:${span?.line}`).join()
    for (const result of step.results) {
      for (const { args, content } of (result.items ?? [result]).filter(changesHost)) {
        const file = content === undefined ? undefined : withoutTemporaryNames(pyStr(args?.get('dest') ?? ''))
        let key = `${place} ${result.host} ${file}`
        while (effects.has(key)) key += '+'
        effects.set(key, { step, result, file, value: content ?? args ?? null })
      }
    }
  }
  return effects
}

const fingerprint = (effect: Effect | undefined): string | undefined =>
  effect && withoutTemporaryNames(pyRepr(effect.value))

/** Each effect that one run has and the other lacks or has otherwise, as it was and as it would be. */
export function differingEffects(
  before: Map<string, Effect>,
  after: Map<string, Effect>,
): [Effect | undefined, Effect | undefined][] {
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key): [Effect | undefined, Effect | undefined] => [before.get(key), after.get(key)])
    .filter(([old, now]) => fingerprint(old) !== fingerprint(now))
}
