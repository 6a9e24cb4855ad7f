import type { Cause, Failure, Phase, Verdict } from '../../../simulator/explain/verdict'
import { count, roughDuration } from '../../app/format'

export const phaseTitle = ({ phases }: Verdict, id: string | null): string | undefined =>
  phases.find((phase) => phase.id === id)?.title

/** In a playbook without checkpoints a failure names no phase, and only the timeline tells. */
export const failingPhase = (verdict: Verdict, failure: Failure): Phase | undefined =>
  verdict.phases.find(({ id, status }) =>
    failure.phase ? id === failure.phase : failure === verdict.failure && status === 'fail',
  )

export function headlineOf(verdict: Verdict): { title: string; detail: string } {
  const { outcome, failure, phases, unsupported } = verdict
  if (outcome === 'fail' && failure) {
    const index = phases.findIndex((phase) => phase === failingPhase(verdict, failure))
    const details = [
      index < 0 ? 'Outside any phase' : `Phase ${index + 1} of ${phases.length}`,
      failure.secondsIn === undefined ? [] : `${roughDuration(failure.secondsIn)} in`,
    ]
    return { title: `${phases[index]?.title ?? 'The run'} will fail`, detail: details.flat().join(', ') }
  }
  if (outcome === 'unknown') {
    return {
      title: 'Phasecast cannot tell',
      detail: `It met ${count(unsupported.length, 'thing')} that it cannot simulate`,
    }
  }
  if (outcome === 'at-risk') {
    const phase = phases.find(({ status }) => status === 'at-risk')
    return { title: `${phase?.title ?? 'The install'} is at risk`, detail: 'No task is certain to fail, but see below' }
  }
  const seconds = phases.reduce((sum, phase) => sum + (phase.seconds ?? NaN), 0)
  const duration = seconds > 0 ? `, in ${roughDuration(seconds)}` : ''
  return {
    title: 'The install should pass',
    detail: `${count(phases.length, 'phase')} on ${count(verdict.hostCount, 'host')}${duration}`,
  }
}

export function describeCause({ kind, name, value, host }: Cause): string {
  const on = host ? ` on ${host}` : ''
  if (kind === 'missing-variable') return `${name} is not set${on}`
  if (kind === 'missing-group') return `There is no [${name}] group`
  if (kind === 'group') return `The [${name}] group`
  if (kind === 'site' && value === undefined)
    return name === 'inventory' ? 'The inventory' : `The mirror’s list of ${name}`
  return value === undefined ? `${name}${on}` : `${name} = ${value}${on}`
}
