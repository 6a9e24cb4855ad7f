import { describeError } from '../server/describe-error'
import { courseAt, FIRST_COURSE, type Exercise } from './course'
import { isOf, training, type ExerciseName, type Progress } from './progress'
import { usableAnsible, type Session } from './session'

export interface ListedExercise extends Pick<Exercise, 'title' | 'level'> {
  readonly name: ExerciseName
  readonly progress?: Progress
}

export interface ListedCourse {
  readonly name: string
  readonly title: string
  /** For one that cannot be read, why not. */
  readonly description: string
  readonly added: boolean
  readonly exercises: readonly ListedExercise[]
}

/** An exercise as its student may see it: the hints that they have asked for, and the debrief once it is solved. */
export interface Briefing extends Pick<Exercise, 'title' | 'level' | 'story' | 'goal'> {
  readonly progress: Progress
  readonly number: number
  readonly count: number
  readonly hints: readonly string[]
  readonly hintCount: number
  readonly debrief?: string
  readonly next?: ExerciseName
  /** The version of this machine's Ansible, where it can run the exercise for real. */
  readonly ansible?: string
}

export function listCourses(): ListedCourse[] {
  const { courses, progress } = training().read()
  return [FIRST_COURSE, ...courses].map((course) => {
    const about = { name: course, added: course !== FIRST_COURSE }
    try {
      const { title, description, exercises } = courseAt(course)
      const listed = exercises.map(({ id, title, level }) => {
        const name = { course, exercise: id }
        return { name, title, level, progress: progress.find(isOf(name)) }
      })
      return { ...about, title, description, exercises: listed }
    } catch (error) {
      return { ...about, title: course, description: describeError(error), exercises: [] }
    }
  })
}

export async function briefingOf(session: Session): Promise<Briefing> {
  const { course, exercise, progress } = session
  const { title, level, story, goal, hints, debrief } = exercise
  const number = course.exercises.indexOf(exercise) + 1
  const next = course.exercises[number]
  return {
    ...{ title, level, story, goal, progress, number, count: course.exercises.length },
    hints: hints.slice(0, progress.hints),
    hintCount: hints.length,
    debrief: progress.solved && debrief,
    next: next && { course: progress.course, exercise: next.id },
    ansible: await usableAnsible(session),
  }
}
