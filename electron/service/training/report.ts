import type { Course } from './course'
import type { Progress } from './progress'

const HEADINGS = [
  'Student',
  'Course',
  'Exercise',
  'Status',
  'Runs',
  'Minutes',
  'Attempts',
  'Hints',
  'Saw the prediction',
  'Solved at',
]

/** A spreadsheet takes a cell that starts with one of these for a formula. */
const cell = (value: string | number): string =>
  `"${String(value)
    .replace(/^[=+\-@\t\r]/, "'$&")
    .replaceAll('"', '""')}"`

function figures(progress: Progress | undefined): (string | number)[] {
  if (!progress) return ['not started', '', '', '', '', '', '']
  const { mode, started, solved = '', attempts, hints, sawPrediction } = progress
  const minutes = solved && Math.ceil((Date.parse(solved) - Date.parse(started)) / 60_000)
  return [solved ? 'solved' : 'started', mode, minutes, attempts, hints, sawPrediction ? 'yes' : 'no', solved]
}

/** For the trainer, as CSV. The byte-order mark tells Excel that it is UTF-8. */
export function progressReport(student: string, course: Course, progress: readonly Progress[]): string {
  const rows = course.exercises.map(({ id, title }) => [
    ...[student, course.title, title],
    ...figures(progress.find(({ exercise }) => exercise === id)),
  ])
  return `\uFEFF${[HEADINGS, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`
}
