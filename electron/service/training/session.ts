import { InputError } from '../../../simulator/base/errors'
import { dirname, join } from '../../../simulator/base/paths'
import { diskFiles } from '../disk-files'
import { ansibleStatus } from '../runs/ansible'
import { earlierRuns } from '../runs/forecast'
import { refuseIfBusy } from '../runs/proposal'
import { historyOf } from '../runs/standing'
import { makePrivateFolder } from '../store'
import { closeTab, listTabs } from '../terminals'
import {
  createWorkspace,
  getWorkspace,
  newWorkspaceId,
  removeWorkspace,
  updateWorkspace,
  workspaceFolder,
  type Workspace,
} from '../workspaces'
import { findExercise, FIRST_COURSE, LAB_TREE, type Course, type Exercise } from './course'
import type { Work } from './grade'
import { isOf, progressIn, training, type ExerciseName, type Mode, type Progress } from './progress'
import { copyStart, requestIn, siteOf } from './site'

/** An exercise that a student has begun, in a workspace of its own. */
export interface Session {
  readonly course: Course
  readonly exercise: Exercise
  readonly progress: Progress
  readonly workspace: Workspace
}

const inventoryFolder = (workspace: string): string => join(workspaceFolder(workspace), 'inventory')

function placesOf(
  exercise: Exercise,
  id: string,
): Pick<Workspace, 'root' | 'playbook' | 'inventories' | 'facts' | 'images' | 'packages'> {
  const { playbook, inventories } = requestIn(exercise, inventoryFolder(id))
  return { root: exercise.root, playbook, inventories: [...inventories], ...siteOf(exercise) }
}

export function sessionIn(workspace: string): Session {
  const progress = progressIn(workspace)
  if (!progress) throw new InputError('This exercise has been reset. Start it again from the list of exercises.')
  return { ...findExercise(progress), progress, workspace: getWorkspace(workspace) }
}

/** The app, and with it the lab and the first course, may have moved since the exercise began. */
export async function relocate({ exercise, workspace }: Session): Promise<void> {
  if (workspace.root === exercise.root) return
  await updateWorkspace(workspace.id, (moved) => Object.assign(moved, placesOf(exercise, workspace.id)))
}

/** The version of this machine's Ansible, where it can run the exercise. Only the lab's hosts exist to be installed. */
export async function usableAnsible({
  exercise,
  workspace,
}: Pick<Session, 'exercise' | 'workspace'>): Promise<string | undefined> {
  if (exercise.tree !== LAB_TREE) return undefined
  const { state, version } = await ansibleStatus(workspace)
  const series = (full = ''): string => full.split('.', 2).join('.')
  return state === 'ready' && series(exercise.ansible ?? version) === series(version) ? version : undefined
}

/** Throws away the student's work on an exercise, its pretend hosts included. */
export async function reset(name: ExerciseName): Promise<void> {
  const begun = training().read().progress.find(isOf(name))
  if (begun && diskFiles.kind(dirname(inventoryFolder(begun.workspace)))) {
    refuseIfBusy(await historyOf(getWorkspace(begun.workspace)))
    for (const { id } of listTabs(begun.workspace)) closeTab(id)
    removeWorkspace(begun.workspace)
  }
  await training().update((data) => (data.progress = data.progress.filter((entry) => !isOf(name)(entry))))
}

/** Gives the exercise's workspace, which is made on first use. Someone else's course is simulated unless asked. */
export async function begin(name: ExerciseName, wanted?: Mode): Promise<string> {
  const begun = training().read().progress.find(isOf(name))
  if (begun && diskFiles.kind(inventoryFolder(begun.workspace))) return begun.workspace
  await reset(name)

  const { exercise } = findExercise(name)
  const id = newWorkspaceId()
  const ours = name.course === FIRST_COURSE
  copyStart(exercise, makePrivateFolder(inventoryFolder(id)))
  const settings = {
    name: exercise.title,
    origin: 'exercise',
    ansibleVersion: exercise.ansible,
    untrusted: ours ? undefined : true,
  }
  const workspace = await createWorkspace({ ...settings, ...placesOf(exercise, id) }, id)
  const real = (wanted ?? (ours ? 'real' : 'simulated')) === 'real' && (await usableAnsible({ exercise, workspace }))
  if (real) await updateWorkspace(id, (made) => (made.ansibleVersion = real))
  const progress = {
    ...name,
    workspace: id,
    started: new Date().toISOString(),
    attempts: 0,
    hints: 0,
    sawPrediction: false,
  }
  await training().update((data) => data.progress.push({ ...progress, mode: real ? 'real' : 'simulated' }))
  return id
}

/** A student may choose another version of Ansible in the workspace's settings. The site stays the trainer's. */
export async function workOf({ exercise, workspace }: Session): Promise<Work> {
  const attempts = (await historyOf(workspace)).attempts.filter(({ result }) => result)
  return {
    request: {
      ...requestIn(exercise, inventoryFolder(workspace.id)),
      ansibleVersion: workspace.ansibleVersion ?? exercise.ansible,
    },
    attempts,
    runs: earlierRuns(workspace, attempts),
  }
}
