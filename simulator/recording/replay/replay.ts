import type { Run, Step, TaskResult } from '../../engine/run'
import type { World } from '../../engine/world'
import { dict, findUnknown, type Dict } from '../../values'
import type { ModelWorld } from '../../world'
import type { InventorySnapshot } from '../format'
import type { Recording } from '../recording'
import { InventoryView } from './inventory-view'
import { PastRun, type Present } from './past-run'
import { ReplayWorld } from './replay-world'
import { Risks, type RecordedRisk } from './risks'
import { toValues } from './values'

export type { RecordedRisk }

export interface ReplayOptions {
  /** Oldest first. */
  readonly recordings: readonly Recording[]
  readonly inventory: InventorySnapshot
  readonly root: string
  /** The keys of the failures and risks that the user has marked as fixed. */
  readonly fixedOnHost?: readonly string[]
  readonly statedFacts: (host: string) => Dict
}

/** Serves one simulated run. All but `world` are for when it is over. */
export interface Replay {
  readonly world: World
  risks(run: Run): RecordedRisk[]
  /** Set where a failure is one that a recording has, so that the user can mark it as fixed on the host. */
  recordedKey(result: TaskResult): string | undefined
  secondsOf(step: Step): number | undefined
}

/** A host's own facts from the latest run that has them, or else a twin's. Those with a secret are left to the model. */
function recordedFacts(runs: readonly PastRun[], host: string): Dict | undefined {
  for (const asTwin of [false, true]) {
    const found = runs.flatMap((run) => run.factsOf(host, asTwin) ?? [])
    if (found.length === 0) continue
    const facts = toValues(Object.assign({}, ...found.reverse()), (text) => text, dict())
    return new Map([...facts].filter(([, value]) => !findUnknown(value)))
  }
  return undefined
}

export function replay(inner: ModelWorld, options: ReplayOptions): Replay {
  const present: Present = {
    inventory: new InventoryView(options.inventory),
    root: options.root,
    inventoryFolders: inner.options.inventoryFolders,
    fixedOnHost: new Set(options.fixedOnHost),
    statedFacts: options.statedFacts,
    identityOf: (name) => ({ name, ...inner.knownFacts.get(name) }),
  }
  const oldestFirst = options.recordings.map((recording) => new PastRun(recording, present))
  const newestFirst = [...oldestFirst].reverse()
  const risks = new Risks(oldestFirst)
  const world = new ReplayWorld(inner, newestFirst, risks)
  inner.useRecordedFacts((host) => recordedFacts(newestFirst, host))
  return {
    world,
    risks(run) {
      world.closeStep()
      return risks.list(run)
    },
    recordedKey(result) {
      world.closeStep()
      return risks.keyOf(result)
    },
    secondsOf: (step) => world.seconds.get(step),
  }
}
