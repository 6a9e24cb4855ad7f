import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import { Simulator, type PredictOptions } from '../simulator'
import type { Workspace } from '../workspaces'

/** Long enough for a reload to find the process still warm. */
const LINGER_MS = 30_000

interface Shared {
  readonly simulator: Simulator
  users: number
  linger?: NodeJS.Timeout
}

const shared = new Map<string, Shared>()

/** A workspace's simulator, which stays up until a while after its last user has let go. */
export function holdSimulator(workspace: string): { simulator: Simulator; release(): void } {
  const entry = shared.get(workspace) ?? { simulator: new Simulator(), users: 0 }
  shared.set(workspace, entry)
  entry.users++
  clearTimeout(entry.linger)
  return {
    simulator: entry.simulator,
    release() {
      if (--entry.users > 0) return
      entry.linger = setTimeout(() => {
        if (shared.get(workspace) === entry) shared.delete(workspace)
        void entry.simulator.close()
      }, LINGER_MS).unref()
    },
  }
}

export async function withSimulator<Result>(
  workspace: string,
  use: (simulator: Simulator) => Promise<Result>,
): Promise<Result> {
  const { simulator, release } = holdSimulator(workspace)
  return use(simulator).finally(release)
}

/** A prediction of a feature's own. It neither cancels the editor's nor changes what queries answer. */
export const predictAside = (
  workspace: Workspace,
  request: PredictRequest,
  options?: PredictOptions,
): Promise<Verdict> =>
  withSimulator(workspace.id, (simulator) =>
    simulator.predict(request, { ...options, untrusted: workspace.untrusted, keep: false }),
  )

export async function closeSimulators(): Promise<void> {
  const entries = [...shared.values()]
  shared.clear()
  await Promise.all(entries.map(({ simulator }) => simulator.close()))
}
