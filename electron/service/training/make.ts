import { createHash } from 'node:crypto'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { basename, dirname, isInside, join, relativeTo } from '../../../simulator/base/paths'
import { decodeText } from '../../../simulator/base/text'
import type { Verdict } from '../../../simulator/explain/verdict'
import { readSite } from '../../../simulator/world'
import { fromJs, toJs } from '../../../simulator/values'
import { dumpYaml } from '../../../simulator/yaml'
import { fixture } from '../app-paths'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { snapshotInventory } from '../runs/snapshot'
import { absolutePath, requestFor, type Workspace } from '../workspaces'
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
import { requestIn, SITE, SITE_FILES, START } from './site'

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

/** The text of the exercise's inventory and site, by the path in its folder. */
function filesOf(
  workspace: Workspace,
  hosts: readonly string[],
): { files: Map<string, string>; inventories: string[] } {
  const snapshot = snapshotInventory(workspace.inventories)
  const inOneFolder = snapshot.sources.every((source) => /^0(\/|$)/.test(source))
  const place = (copy: string): string => (inOneFolder ? relativeTo('0', copy) || '.' : copy)
  const files = new Map(snapshot.files.map(({ copy, bytes }) => [join(START, place(copy)), decodeText(bytes)]))
  const site = readSite(diskFiles, workspace)
  const stated = ['localhost', ...hosts]
    .map((host) => [host, site.statedFacts(host)] as const)
    .filter(([, facts]) => facts.size > 0)
  if (stated.length > 0) files.set(join(SITE, SITE_FILES.facts), JSON.stringify(toJs(new Map(stated)), null, 2))
  for (const list of ['images', 'packages'] as const) {
    if (workspace[list]) files.set(join(SITE, SITE_FILES[list]), decodeText(readFileSync(workspace[list])))
  }
  return { files, inventories: snapshot.sources.map(place) }
}

/** Exercises from one tree share its copy. */
function carryTree({ root }: Workspace, course: string): string {
  if (root === fixture('lab')) return LAB_TREE
  const tree = `trees/${slug(basename(root))}-${createHash('sha256').update(root).digest('hex').slice(0, 6)}`
  const filter = (path: string): boolean => !/[/\\](\.git|__pycache__)$/.test(path)
  if (!diskFiles.kind(join(course, tree)))
    cpSync(diskFiles.realPath(root), join(course, tree), { recursive: true, verbatimSymlinks: true, filter })
  return tree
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
  const { verdict, files, inventories } = await examine(await requestFor(workspace), async ({ verdict, query }) => {
    const { files, inventories } = filesOf(workspace, (await query('choices', { keep: [] })).hosts)
    const texts = await query('without-secrets', [...files.values()])
    return { verdict, inventories, files: [...files.keys()].map((path, at) => [path, texts[at]!] as const) }
  })
  const fails = troubleIn(verdict)
  if (fails === undefined)
    throw new InputError('This install is not predicted to go wrong. Break the inventory or the site first, and save.')

  ensureCourse(course)
  const number = String(readCourse(course).exercises.length + 1).padStart(2, '0')
  const id = `${number}-${slug(draft.title)}`
  const folder = toSimulatorPath(mkdtempSync(join(course, '.draft-')))
  try {
    for (const [path, text] of files) write(join(folder, path), text)
    const playbook = relativeTo(workspace.root, workspace.playbook)
    const ansible = workspace.root === fixture('lab') ? workspace.ansibleVersion : verdict.ansibleVersion
    // A student's laptop has none of the control host's files, so they are left unknown unless the failure needs them.
    for (const controlHost of ['elsewhere', 'here'] as const) {
      const data: z.input<typeof exerciseSchema> = { ...draft, playbook, inventories, ansible, controlHost, fails }
      const trial = { ...exerciseSchema.parse(data), id, folder, root: workspace.root }
      if ((await examine(requestIn(trial), async (examined) => troubleIn(examined.verdict))) !== fails) continue
      write(join(folder, EXERCISE_FILE), asYaml({ ...data, tree: carryTree(workspace, course) }))
      renameSync(folder, join(course, id))
      return readCourse(course).exercises.find((exercise) => exercise.id === id)!
    }
    throw new InputError(
      'This failure rests on a recording or a secret, which an exercise does not carry. State the facts behind it instead.',
    )
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
