import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { isInside, join, resolveFrom } from '../../../simulator/base/paths'
import { toJs } from '../../../simulator/values'
import { Loader } from '../../../simulator/yaml'
import { fixture } from '../app-paths'
import { diskFiles } from '../disk-files'
import { overridesSchema } from '../runs/attempt'
import type { ExerciseName } from './progress'

export const COURSE_FORMAT = { format: 'phasecast-course', version: 1 } as const
export const COURSE_FILE = 'course.yml'
export const EXERCISE_FILE = 'exercise.yml'
/** The value of `tree` that stands for the lab installer. */
export const LAB_TREE = 'lab'

const prose = z.string().trim().min(1)
const inside = prose.refine(
  (path) => !/^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)/.test(path),
  'The path must stay inside its folder',
)

const courseSchema = z.strictObject({
  format: z.literal(COURSE_FORMAT.format),
  version: z.literal(COURSE_FORMAT.version),
  id: z.string().regex(/^[a-z0-9][a-z0-9-]*$/),
  title: prose,
  description: z.string().trim().default(''),
})

/** What a student might do after the first failure: edit, run these playbooks, and then run the phases that remain. */
const solutionSchema = z.strictObject({
  edits: z.array(z.strictObject({ replace: z.string().min(1), with: z.string() })).default([]),
  overrides: overridesSchema.default({}),
  run: z.array(inside).default([]),
})
export type Solution = z.infer<typeof solutionSchema>

const RULES = ['resume', 'leave-inventory', 'apply-everything', 'may-drop-hosts'] as const

export const exerciseSchema = z.strictObject({
  title: prose,
  level: z.enum(['easy', 'medium', 'hard']),
  story: prose,
  goal: prose,
  /** From the gentlest to the one that gives the answer. */
  hints: z.array(prose),
  debrief: prose,
  /** From the course's folder. */
  tree: inside.default(LAB_TREE),
  playbook: inside.default('playbooks/deploy_cluster.yml'),
  /** From the exercise's `start` folder. */
  inventories: z.array(inside).min(1).default(['hosts']),
  ansible: z
    .string()
    .regex(/^\d+\.\d+(\.\d+)?$/)
    .optional(),
  controlHost: z.enum(['here', 'elsewhere']).default('here'),
  /** The phase in which the install first goes wrong. */
  fails: z.string().nullable(),
  rules: z.array(z.enum(RULES)).default([]),
  keep: z.array(prose).default([]),
  /** Text that a file must hold in the end, on the host that is named or on any. */
  files: z.array(z.strictObject({ says: prose, host: prose.optional(), path: prose, holds: prose })).default([]),
  answer: solutionSchema.optional(),
  cheats: z.array(solutionSchema).default([]),
})

export interface Exercise extends z.infer<typeof exerciseSchema> {
  /** The name of its folder. */
  readonly id: string
  readonly folder: string
  /** The tree's root. */
  readonly root: string
}

export interface Course extends z.infer<typeof courseSchema> {
  readonly folder: string
  readonly exercises: readonly Exercise[]
}

function readYaml<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const data = toJs(new Loader(diskFiles, {}).load(file))
  if (z.object({ version: z.number().gt(COURSE_FORMAT.version) }).safeParse(data).success) {
    throw new InputError(`${file} was written by a newer Phasecast. Upgrade to use it.`)
  }
  const parsed = schema.safeParse(data)
  if (!parsed.success) throw new InputError(`${file} is not as a course needs it:\n${z.prettifyError(parsed.error)}`)
  return parsed.data
}

/** A course comes from someone else, so no link in it may lead to the student's own files. */
export function within(folder: string, path: string): string {
  const real = diskFiles.realPath(resolveFrom(folder, path))
  if (!isInside(diskFiles.realPath(folder), real))
    throw new InputError(`${resolveFrom(folder, path)} leads outside ${folder}.`)
  return real
}

function readExercise(course: string, id: string): Exercise {
  const folder = within(course, id)
  const exercise = readYaml(within(folder, EXERCISE_FILE), exerciseSchema)
  return { ...exercise, id, folder, root: exercise.tree === LAB_TREE ? fixture('lab') : within(course, exercise.tree) }
}

/** Its exercises are the folders that hold an exercise.yml, in order of name. Throws InputError. */
export function readCourse(folder: string): Course {
  if (!diskFiles.kind(join(folder, COURSE_FILE)))
    throw new InputError(`${folder} is not a course: it has no ${COURSE_FILE}.`)
  const course = readYaml(within(folder, COURSE_FILE), courseSchema)
  const ids = diskFiles.list(folder).filter((name) => diskFiles.kind(join(folder, name, EXERCISE_FILE)))
  return { ...course, folder, exercises: ids.map((id) => readExercise(folder, id)) }
}

/** The first course moves with the app, so progress names it by this and not by its folder. */
export const FIRST_COURSE = '/'

export const courseAt = (name: string): Course => readCourse(name === FIRST_COURSE ? fixture('course') : name)

export function findExercise(name: ExerciseName): { course: Course; exercise: Exercise } {
  const course = courseAt(name.course)
  const exercise = course.exercises.find(({ id }) => id === name.exercise)
  if (!exercise) throw new InputError(`The course in ${course.folder} no longer has the exercise ${name.exercise}.`)
  return { course, exercise }
}
