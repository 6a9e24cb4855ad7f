import { known } from '../arguments'
import { textOf, type Content } from '../content'
import type { HostTask } from '../task'

/** Where a command line starts. */
export interface Start {
  readonly task: HostTask
  readonly folder: string
  readonly input?: Content
}

export interface Invocation extends Start {
  /** Without its folder. */
  readonly name: string
  readonly words: readonly string[]
  /** A word as an absolute path. */
  path(word: string): string
}

export interface Output {
  readonly rc?: number
  readonly stdout?: Content
  readonly stderr?: string
}

/** Gives undefined for a use that the model does not follow. */
export type Program = (run: Invocation) => Output | undefined

export const failure = (stderr: string, rc = 1): Output => ({ rc, stderr })

export const lines = (texts: readonly string[]): Output => ({ stdout: texts.map((text) => `${text}\n`).join('') })

export const noSuchFile = (run: Invocation, word: string, rc = 1): Output =>
  failure(`${run.name}: ${word}: No such file or directory`, rc)

/** The lines of the named files or, with none, of the standard input. Undefined where a file is not known. */
export function inputLines(run: Invocation, files: readonly string[]): string[] | undefined {
  const texts = files.length > 0 ? [] : [known(textOf(run.input ?? ''))]
  for (const word of files) {
    const file = run.task.disk.file(run.path(word))
    const text = file && run.task.textOf(file, word)
    if (typeof text !== 'string') return undefined
    texts.push(text)
  }
  return texts.flatMap((text) => (text === '' ? [] : text.replace(/\n$/, '').split('\n')))
}
