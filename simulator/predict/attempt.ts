import { runPlaybook, type Run, type Step } from '../engine'
import { createCluster, phasesOf } from '../openshift'
import { versionRefusal } from '../openshift/rules/ansible-version'
import { Tree } from '../playbook'
import type { TreePython } from '../python'
import { replay, type Replay } from '../recording'
import { createWorld, type ModelWorld } from '../world'
import type { Inputs } from './inputs'

/** One simulated `ansible-playbook`, and the hosts as it left them. */
export interface Attempt {
  readonly run: Run
  readonly world: ModelWorld
  /** Set where there are recordings. */
  readonly replay?: Replay
  readonly cluster: ReturnType<typeof createCluster>
  readonly phases: ReturnType<typeof phasesOf>
}

export interface AttemptOptions {
  readonly python: TreePython
  readonly onStep: (step: Step) => void
  readonly carryOn: boolean
  /** An attempt whose hosts this one takes over. */
  readonly after?: Attempt
}

export async function simulateAttempt(
  inputs: Inputs,
  { python, onStep, carryOn, after }: AttemptOptions,
): Promise<Attempt> {
  const {
    request,
    root,
    playbook,
    files,
    loader,
    config,
    tree,
    dialect,
    inventory,
    extraVars,
    limit,
    site,
    workingFolder,
  } = inputs
  const { controlHost, environment, tags, skipTags } = request
  const cluster = after?.cluster ?? createCluster(tree)
  const world = createWorld({
    ...{ files, root, controlHost, environment, workingFolder, dialect, site },
    inventoryFolders: inventory.folders,
    modules: python,
    model: cluster,
    after: after?.world,
  })
  const { recordings, snapshot } = inputs
  const { fixedOnHost } = request
  const past =
    recordings.length > 0
      ? replay(world, { recordings, inventory: snapshot, root, fixedOnHost, statedFacts: site.statedFacts })
      : undefined
  const run = await runPlaybook({
    ...{ playbook, inventory, extraVars, limit, tags, skipTags, carryOn, onStep },
    world: past?.world ?? world,
    tree: new Tree(loader, config, dialect),
    plugins: python,
    refusal: versionRefusal(tree, dialect),
  })
  return { run, world, replay: past, cluster, phases: phasesOf(run, tree, playbook) }
}

/** How long these steps took in the recordings, or undefined where none of them is in one. */
export function secondsOf(past: Replay | undefined, steps: readonly Step[]): number | undefined {
  const known = past ? steps.flatMap((step) => past.secondsOf(step) ?? []) : []
  return known.length > 0 ? Math.round(known.reduce((sum, seconds) => sum + seconds, 0)) : undefined
}
