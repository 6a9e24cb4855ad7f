import { shorten, some } from '../../../simulator/base/text'
import { linkFailures, type FailureLink, type PastRun } from '../../../simulator/openshift/diagnosis'
import type { Attempt, Result } from './attempt'
import { scoreOf } from './forecast'
import { sinceUninstall } from './history'
import { phaseStates, remainingSteps, type PlanStep } from './phase-state'
import type { Stall } from './progress'

function pastRun({ number, step, origin, inventory, overrides, result }: Attempt): PastRun[] {
  if (!result) return []
  const stopped = result.stoppedAt ? [{ task: result.stoppedAt, message: '' }] : []
  const inputs = origin === 'log' ? undefined : JSON.stringify([inventory.version, overrides])
  return [
    { number, playbook: step.playbook, inputs, outcome: result.outcome, failures: [...result.failures, ...stopped] },
  ]
}

/** An uninstall does not mend a wrong password or a wrong name, so the links reach back past it. */
export function linksOf(attempt: Attempt, attempts: readonly Attempt[]): FailureLink[] {
  const [run] = pastRun(attempt)
  return run ? linkFailures(run, attempts.filter(({ number }) => number < attempt.number).flatMap(pastRun)) : []
}

function failureLines({ failures: [failure], stoppedAt }: Result): string[] {
  return [
    ...(stoppedAt ? [`It was at "${stoppedAt}".`] : []),
    ...(failure?.task ? [`"${failure.task}" failed on ${some(failure.hosts, 3)}:`] : []),
    ...(failure
      ? shorten(failure.message, 600)
          .split('\n')
          .map((line) => `  ${line}`)
      : []),
  ]
}

export function describeRemaining(attempts: readonly Attempt[], plan: readonly PlanStep[]): string {
  const remaining = remainingSteps(plan, phaseStates(attempts, plan))
  if (remaining.length === 0) return 'Every phase is complete.'
  const reset = attempts.length > 0 && sinceUninstall(attempts).length === 0 ? 'The phases are reset. ' : ''
  return `${reset}Remaining: ${remaining.map(({ title }) => title).join(', ')}.`
}

/** With the commands that may show why, for the user to run in another terminal. */
export function describeStall(task: string, { kind, seconds, usualSeconds, hosts, probes }: Stall): string {
  const usual = usualSeconds === undefined ? '' : ` It has passed in ${Math.ceil(usualSeconds)} s before.`
  return [
    `"${task}" has been ${kind} for ${Math.round(seconds)} s.${usual} These commands only read, and may show why:`,
    ...probes.map(
      ({ title, on, command }) =>
        `  ${title}, on ${(on === 'host' && hosts[0]) || 'the first master'}:\n    ${command}`,
    ),
  ].join('\n')
}

const ENDS = { complete: 'is complete', failed: 'failed', interrupted: 'was interrupted' } as const

/** What came of an attempt, for a terminal. With a plan, it also says which phases remain. */
export function describeEnd(
  attempt: Attempt,
  attempts: readonly Attempt[],
  plan?: readonly PlanStep[],
  explain = true,
): string {
  const { step, result, forecast, number } = attempt
  if (!result)
    return `${step.title} (attempt ${number}) was left running. Reconnect, or run "phasecast resume", to pick it up.`
  const score = forecast && scoreOf(forecast, result)
  return [
    `${step.title} (attempt ${number}) ${ENDS[result.outcome]}.`,
    ...failureLines(result),
    ...(explain ? result.clues.map(({ text, meaning }) => `- ${meaning ?? text}`) : []),
    ...(explain ? linksOf(attempt, attempts).map(({ text }) => text) : []),
    ...(score ? [`${score.kind === 'miss' ? 'The prediction missed. ' : ''}${score.text}`] : []),
    ...(plan?.length ? [describeRemaining(attempts, plan)] : []),
  ].join('\n')
}
