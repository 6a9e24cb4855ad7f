import { join } from 'node:path'
import { z } from 'zod'
import { dataFolder, Document } from '../store'
import { absolutePath, workspaceId } from '../workspaces/workspace'

export const exerciseNameSchema = z.object({ course: absolutePath, exercise: z.string() })
export type ExerciseName = z.infer<typeof exerciseNameSchema>

export const modeSchema = z.enum(['real', 'simulated'])
export type Mode = z.infer<typeof modeSchema>

const progressSchema = exerciseNameSchema.extend({
  workspace: workspaceId,
  mode: modeSchema,
  started: z.iso.datetime(),
  solved: z.iso.datetime().optional(),
  /** These three count until it is solved. */
  attempts: z.number().default(0),
  hints: z.number().default(0),
  sawPrediction: z.boolean().default(false),
})
/** One exercise that a student has begun. */
export type Progress = z.infer<typeof progressSchema>

const schema = z.object({
  /** The folders of the courses that the user has added. */
  courses: z.array(absolutePath),
  progress: z.array(progressSchema),
})

export const training = (): Document<z.infer<typeof schema>> =>
  new Document(join(dataFolder(), 'training.json'), {
    version: 1,
    schema,
    empty: () => ({ courses: [], progress: [] }),
  })

export const isOf =
  ({ course, exercise }: ExerciseName) =>
  (progress: Progress): boolean =>
    progress.course === course && progress.exercise === exercise

export const progressIn = (workspace: string): Progress | undefined =>
  training()
    .read()
    .progress.find((progress) => progress.workspace === workspace)

export const updateProgress = (workspace: string, change: (progress: Progress) => unknown): Promise<void> =>
  training().update(({ progress }) => progress.filter((entry) => entry.workspace === workspace).forEach(change))
