import { basename, dirname } from '../../base/paths'
import { NeedsUnknown } from '../arguments'
import { concatenate } from '../content'
import { isStatedAbsent } from '../stated'
import { CONTAINER_PROGRAMS } from './containers'
import { FILE_PROGRAMS } from './files'
import { HOST_PROGRAMS } from './host'
import { noteAddresses } from './network'
import { parseLine, type Pipeline, type SimpleCommand } from './parse'
import type { Output, Program, Start } from './program'
import { TEXT_PROGRAMS } from './text'

export interface Finished extends Required<Output> {
  /** The program whose output is a guess, where there is one. */
  readonly unrecognised?: string
}

const PROGRAMS = new Map<string, Program>(
  Object.entries({ ...FILE_PROGRAMS, ...TEXT_PROGRAMS, ...HOST_PROGRAMS, ...CONTAINER_PROGRAMS }),
)

const NOTHING: Finished = { rc: 0, stdout: '', stderr: '' }

/** Runs a line of shell on the model. What the model does not follow succeeds and prints nothing. */
export function runLine(line: string, start: Start): Finished {
  const pipelines = parseLine(line)
  if (!pipelines) return unrecognised(line.split(/[\s'"]+/), start)
  let all: Finished | undefined
  for (const pipeline of pipelines) {
    if (all && pipeline.after !== ';' && (pipeline.after === '&&') !== (all.rc === 0)) continue
    const next = runPipeline(pipeline, start)
    all = {
      rc: next.rc,
      stdout: concatenate(all?.stdout ?? '', next.stdout),
      stderr: (all?.stderr ?? '') + next.stderr,
      unrecognised: all?.unrecognised ?? next.unrecognised,
    }
  }
  return all ?? NOTHING
}

export function runWords(words: readonly string[], start: Start): Finished {
  const [program = '', ...rest] = words
  const name = basename(program)
  const [first = '', second] = rest
  if (/^\w+=/.test(program) || (/^(env|sudo|nohup)$/.test(name) && !first.startsWith('-'))) {
    return rest.length > 0 ? runWords(rest, start) : NOTHING
  }
  if (name === 'timeout' && second !== undefined) return runWords(rest.slice(1), start)
  if (/^(ba)?sh$/.test(name) && first === '-c' && second !== undefined) return runLine(second, start)

  const { task, folder } = start
  const run = { ...start, name, words: rest, path: (word: string) => task.path(word, folder) }
  if (isStatedAbsent(task, name)) return { rc: 127, stdout: '', stderr: `${name}: command not found` }
  noteAddresses(run)
  try {
    const output = task.world.options.model?.answer(run) ?? PROGRAMS.get(name)?.(run)
    if (output) return { rc: output.rc ?? 0, stdout: output.stdout ?? '', stderr: output.stderr ?? '' }
  } catch (thrown) {
    if (!(thrown instanceof NeedsUnknown)) throw thrown
  }
  return unrecognised(words, start)
}

function runPipeline({ commands }: Pipeline, start: Start): Finished {
  let last: Finished | undefined
  for (const command of commands) {
    const next = runSimple(command, { ...start, input: last ? last.stdout : start.input }, last?.unrecognised)
    last = { ...next, stderr: (last?.stderr ?? '') + next.stderr }
  }
  return last ?? NOTHING
}

/** @param guessed the earlier program of the pipeline whose output is a guess, which makes this one's a guess too */
function runSimple({ words, input, output }: SimpleCommand, start: Start, guessed?: string): Finished {
  const { task, folder } = start
  const expanded = words.flatMap(({ text, isPattern }) => {
    const matches = isPattern && !text.startsWith('-') ? task.disk.glob(task.path(text, folder)) : []
    return matches.length > 0 ? matches : [text]
  })
  const source = input === undefined ? undefined : task.open(task.path(input, folder))
  const from = source ? { ...start, input: task.contentOf(source, input ?? '') } : start
  const result = guessed ? { ...unrecognised(expanded, start), unrecognised: guessed } : runWords(expanded, from)
  if (!output) return result

  const path = task.path(output.path, folder)
  const before = output.append ? task.openOrCreate(path) : undefined
  const fidelity = result.unrecognised || before?.fidelity === 'partial' ? 'partial' : 'modelled'
  if (path !== '/dev/null')
    task.write(path, concatenate(before?.content ?? '', result.stdout), { from: before, fidelity })
  return { ...result, stdout: '' }
}

/** The command may write where it starts, and beside any path that it names. */
function unrecognised(words: readonly string[], { task, folder }: Start): Finished {
  if (task.args.raw('chdir') !== undefined) task.disk.doubt(folder)
  for (const word of words.slice(1)) {
    const named = /^(?:[^/]*[=>])?(\/[^;)]*)/.exec(word)?.[1]
    const path = named && task.path(named)
    if (path) task.disk.doubt(task.disk.find(path).kind === 'directory' || dirname(path) === '/' ? path : dirname(path))
  }
  return { ...NOTHING, unrecognised: `the command ${basename(words.find(Boolean) ?? '')}` }
}
