import { spawn, type SpawnOptions } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import type { TestContext } from 'vitest'

export const median = (figures: number[]) => [...figures].sort((a, b) => a - b)[figures.length >> 1]!

export async function timed<T>(work: () => T | Promise<T>) {
  const start = performance.now()
  const value = await work()
  return { value, ms: performance.now() - start }
}

export async function medianOf(rounds: number, work: (round: number) => unknown) {
  const times = []
  for (let round = 0; round < rounds; round++) times.push((await timed(() => work(round))).ms)
  return median(times)
}

/** Runs a program to its end, and gives what it printed. Throws where it exits with none of `codes`. */
export async function run([program, ...args]: string[], { codes = [0], ...options }: RunOptions = {}) {
  const child = spawn(program!, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text))
  options.started?.(child.pid!)
  const [code] = await once(child, 'close')
  if (!codes.includes(code)) throw new Error(`${program} ${args.join(' ')} ended with ${code}:\n${output.slice(-2000)}`)
  return output
}

type RunOptions = SpawnOptions & { codes?: number[]; started?(pid: number): void }

/** In MB, from Linux's own account of each process of a family: `VmRSS` now, or `VmHWM` at its peak. */
export function memoryOf(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  try {
    const own = Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0)
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
    return children.reduce((sum, child) => sum + memoryOf(Number(child), field), own / 1024)
  } catch {
    return 0 // It has just ended.
  }
}

/** As `run`, with its time and the sum of its own peak memory and its children's. */
export async function watched(command: string[], options: RunOptions = {}) {
  let megabytes = 0
  let timer: NodeJS.Timeout | undefined
  const started = (pid: number) =>
    (timer = setInterval(() => (megabytes = Math.max(megabytes, memoryOf(pid, 'VmHWM'))), 10))
  const result = await timed(() => run(command, { ...options, started })).finally(() => clearInterval(timer))
  return { ...result, megabytes }
}

export const duration = (ms: number) =>
  ms < 2000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`

/** One line of the result. `met` is left out where there is no target, or nothing to compare with. */
export function report(measure: string, figure: string, met?: boolean) {
  console.log(`${(met === undefined ? '' : met ? 'met' : 'MISSED').padEnd(8)}${measure.padEnd(52)}${figure}`)
}

export function skipWithout(context: TestContext, lack: string | false) {
  if (lack) report(context.task.name, `skipped: ${lack}`)
  context.skip(Boolean(lack))
}
