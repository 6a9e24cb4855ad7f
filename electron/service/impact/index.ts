import { decodeText } from '../../../simulator/base/text'
import type { Impact } from '../../../simulator/explain/impact'
import type { History } from '../../../simulator/predict/impact'
import { diskFiles } from '../disk-files'
import { withSimulator } from '../prediction/simulators'
import { earlierRuns, inventoryOf, listAttempts, phaseStates, type PlanStep } from '../runs'
import { asExtraVars, unmasked } from '../runs/overrides'
import { isDone } from '../runs/phase-state'
import { inventoryFiles, type Workspace } from '../workspaces'

type Texts = Readonly<Record<string, string>>

/** A vars file that came later was empty then. */
const filledIn = (texts: Texts, paths: readonly string[]): Texts =>
  Object.fromEntries(paths.map((path) => [path, texts[path] ?? '']))

function historyOf(workspace: Workspace, plan: readonly PlanStep[], overlay: Texts): History {
  const attempts = listAttempts(workspace.id)
  const states = Object.entries(phaseStates(attempts, plan)).filter(([id]) => plan.some((step) => step.id === id))
  const present = [...inventoryFiles(workspace), ...Object.keys(overlay)]
  const textOf = (path: string): string => overlay[path] ?? decodeText(diskFiles.read(path) ?? new Uint8Array())
  const completed = new Map<string, History['completed'][number]>()
  for (const [id, state] of states) {
    const attempt = attempts.find(({ number }) => number === state.attempt)
    if (state.status !== 'complete' || !attempt?.inventory.files.length) continue
    const then = inventoryOf(attempt)
    const texts = filledIn(then, [...Object.keys(then), ...present])
    if (Object.entries(texts).every(([path, text]) => text === textOf(path))) continue
    const run = { overlay: texts, extraVars: asExtraVars(unmasked(attempt.overrides)) }
    const key = JSON.stringify(run)
    completed.set(key, { ...run, phases: [...(completed.get(key)?.phases ?? []), id] })
  }
  const done = states.flatMap(([id, state]) => (isDone(state) ? [id] : []))
  return { completed: [...completed.values()], done, runs: earlierRuns(workspace, attempts) }
}

/**
 * What the inventory of the workspace's latest prediction means for the phases that have completed. Undefined where
 * it is the one that they ran with.
 */
export async function impactOfEdit(
  workspace: Workspace,
  plan: readonly PlanStep[],
  overlay: Texts = {},
): Promise<Impact | undefined> {
  const history = historyOf(workspace, plan, overlay)
  return history.completed.length === 0
    ? undefined
    : withSimulator(workspace.id, (simulator) => simulator.query('impact', history))
}
