import { z } from 'zod'
import { call, defineFeature } from '../api'
import { writeAtomically } from '../store'
import { closeTab, listTabs, openTab, type TabInfo } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { courseAt, readCourse } from './course'
import { examiner } from './examiner'
import { grade, hostsAfter, type Grade } from './grade'
import { hostTerminal } from './host-terminal'
import { draftSchema, makeExercise } from './make'
import { exerciseNameSchema, modeSchema, training, updateProgress } from './progress'
import { progressReport } from './report'
import { begin, relocate, reset, sessionIn, workOf } from './session'
import { briefingOf, listCourses } from './views'

/** For a folder that a bundle has unpacked, too. Throws InputError where it is no course. */
export async function addCourse(folder: string): Promise<void> {
  readCourse(folder)
  await training().update((data) => (data.courses = [...new Set([...data.courses, folder])]))
}

async function check(id: string): Promise<Grade> {
  const session = sessionIn(id)
  const work = await workOf(session)
  const result = await grade(session.exercise, work, examiner(session.workspace.untrusted))
  await updateProgress(id, (progress) => {
    if (progress.solved) return
    progress.attempts = work.attempts.length
    if (result.solved) progress.solved = new Date().toISOString()
  })
  return result
}

function openHosts(workspace: string): TabInfo {
  const open = listTabs(workspace).find(({ kind, busy }) => kind === 'hosts' && busy)
  if (open) return open
  return openTab({ workspace, title: 'Simulated hosts', kind: 'hosts' }, async ({ id, terminal }) => {
    terminal.say('Simulated hosts, as your runs have left them. Type "help" to see what you can ask.')
    await terminal.run(
      hostTerminal(async (line, place) => {
        const session = sessionIn(workspace)
        const request = hostsAfter(await workOf(session))
        return examiner(session.workspace.untrusted)(request, ({ query }) => query('host-shell', { line, place }))
      }),
    )
    closeTab(id)
  })
}

export const feature = defineFeature('training', () => ({
  courses: call(z.void(), listCourses),
  addCourse: call(absolutePath, addCourse),
  /** Its folder and the student's progress stay. */
  removeCourse: call(absolutePath, async (folder) => {
    await training().update((data) => (data.courses = data.courses.filter((other) => other !== folder)))
  }),
  begin: call(exerciseNameSchema.extend({ mode: modeSchema.optional() }), ({ mode, ...name }) => begin(name, mode)),
  reset: call(exerciseNameSchema, reset),
  briefing: call(workspaceId, async (id) => {
    await relocate(sessionIn(id))
    return briefingOf(sessionIn(id))
  }),
  takeHint: call(workspaceId, (id) => {
    const { hints } = sessionIn(id).exercise
    return updateProgress(id, (progress) => (progress.hints = Math.min(progress.hints + 1, hints.length)))
  }),
  seePrediction: call(workspaceId, (id) =>
    updateProgress(id, (progress) => (progress.sawPrediction ||= !progress.solved)),
  ),
  check: call(workspaceId, check),
  openHosts: call(workspaceId, openHosts),
  exportProgress: call(
    z.object({ course: absolutePath, student: z.string(), path: absolutePath }),
    ({ course, student, path }) => {
      const own = training()
        .read()
        .progress.filter((progress) => progress.course === course)
      writeAtomically(path, progressReport(student, courseAt(course), own))
    },
  ),
  make: call(z.object({ workspace: workspaceId, draft: draftSchema }), async ({ workspace, draft }) => {
    const { folder } = await makeExercise(getWorkspace(workspace), draft)
    await addCourse(draft.course)
    return folder
  }),
}))

declare module '../api' {
  interface Features {
    training: typeof feature
  }
}
