import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { basename, dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import type { Verdict } from '../../../simulator/explain/verdict'
import { fromJs } from '../../../simulator/values'
import { dumpYaml } from '../../../simulator/yaml'
import { fixture } from '../app-paths'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { absolutePath, requestFor, type Workspace } from '../workspaces'
import { cleanCopyOf, filesOf, moveTree } from './clean-copy'
import {
  COURSE_FILE,
  COURSE_FORMAT,
  EXERCISE_FILE,
  exerciseSchema,
  LAB_TREE,
  readCourse,
  type Exercise,
} from './course'
import { examiner } from './examiner'
import { requestIn } from './site'

/** What a trainer writes. The rest comes from the workspace. */
export const draftSchema = exerciseSchema
  .pick({ title: true, level: true, story: true, goal: true, hints: true, debrief: true, rules: true, keep: true })
  .extend({ course: absolutePath })
export type Draft = z.input<typeof draftSchema>

const slug = (text: string): string =>
  text
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, 48) || 'untitled'

/** The phase in which the install goes wrong. Undefined where it does not. */
const troubleIn = ({ outcome, failure, findings }: Verdict): string | null | undefined =>
  outcome === 'fail'
    ? failure?.phase
    : outcome === 'at-risk'
      ? findings.find(({ severity }) => severity === 'error')?.phase
      : undefined

const asYaml = (data: object): string =>
  dumpYaml(fromJs(JSON.parse(JSON.stringify(data))), { sortKeys: false, allowUnicode: true, width: 120 })

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

function ensureCourse(folder: string): void {
  if (diskFiles.kind(join(folder, COURSE_FILE))) return
  if (diskFiles.list(folder).some((name) => !name.startsWith('.'))) {
    throw new InputError(`${folder} is not a course, and it is not empty. Choose a course or a new folder.`)
  }
  write(join(folder, COURSE_FILE), asYaml({ ...COURSE_FORMAT, id: slug(basename(folder)), title: basename(folder) }))
}

/** Adds the workspace as it is now to a course, without its secrets, once it is known to fail there as it does here. */
export async function makeExercise(
  workspace: Workspace,
  { course, ...draft }: z.output<typeof draftSchema>,
): Promise<Exercise> {
  if (isInside(workspace.root, course)) throw new InputError('The course cannot lie inside the playbook tree.')
  const examine = examiner(workspace.untrusted)
  const request = await requestFor(workspace)
  const { verdict, hosts } = await examine(request, async ({ verdict, query }) => ({
    verdict,
    hosts: (await query('choices', { keep: [] })).hosts,
  }))
  const fails = troubleIn(verdict)
  if (fails === undefined)
    throw new InputError('This install is not predicted to go wrong. Break the inventory or the site first, and save.')

  ensureCourse(course)
  const number = String(readCourse(course).exercises.length + 1).padStart(2, '0')
  const id = `${number}-${slug(draft.title)}`
  const scratch = toSimulatorPath(mkdtempSync(join(course, '.draft-')))
  const folder = join(scratch, id)
  try {
    const copy = cleanCopyOf(workspace, request, scratch)
    const { files, inventories } = filesOf(copy, hosts)
    for (const [path, text] of files) write(join(folder, path), text)
    const playbook = relativeTo(workspace.root, workspace.playbook)
    const isLab = workspace.root === fixture('lab')
    const ansible = isLab ? workspace.ansibleVersion : verdict.ansibleVersion
    // A student's laptop has none of the control host's files, so they are left unknown unless the failure needs them.
    for (const controlHost of ['elsewhere', 'here'] as const) {
      const data: z.input<typeof exerciseSchema> = { ...draft, playbook, inventories, ansible, controlHost, fails }
      const trial = { ...exerciseSchema.parse(data), id, folder, root: copy.root }
      if ((await examine(requestIn(trial), async (examined) => troubleIn(examined.verdict))) !== fails) continue
      const tree = isLab ? LAB_TREE : moveTree(copy, course)
      write(join(folder, EXERCISE_FILE), asYaml({ ...data, tree }))
      renameSync(folder, join(course, id))
      return readCourse(course).exercises.find((exercise) => exercise.id === id)!
    }
    throw new InputError(
      'This failure rests on a recording or a secret, which an exercise does not carry. State the facts behind it instead.',
    )
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
