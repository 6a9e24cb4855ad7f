import { features, type TimelinePhase } from '../../app/features'
import { prediction } from '../../app/prediction.svelte'

/** The rows of the timeline. They have no statuses while the prediction is hidden, or the input cannot be read. */
export function timelinePhases(): readonly TimelinePhase[] {
  const predicted = prediction.verdict?.phases ?? []
  const withheld = prediction.hidden || prediction.problem !== undefined
  const rows = withheld ? predicted.map(({ id, title, playbook }) => ({ id, title, playbook })) : predicted
  return features.reduce<readonly TimelinePhase[]>((before, feature) => feature.phases?.(before) ?? before, rows)
}
