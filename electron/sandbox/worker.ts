import type { Files } from '../../simulator/base/files'
import { createCaches, predict, type Simulation } from '../../simulator/predict'
import type { Verdict } from '../../simulator/explain/verdict'
import type { PredictRequest } from '../../simulator/predict/request'
import { refusePython, startPython, type PythonRuntime, type Snapshots } from '../../simulator/python'
import { runQuery } from '../../simulator/queries'
import { bytecodeFile } from '../service/simulator/bytecode'
import { readSealed } from '../service/simulator/cache'
import { ask } from './channel'
import { sandboxFiles } from './files'
import type { Setup, Work } from './protocol'
import { Reporter } from './reporter'

const PAGE_ROWS = 2000

/** Does the parent's jobs, and holds what outlives one: Python, the caches and the last simulation. */
export class Worker {
  private readonly caches = createCaches()
  private readonly cursors = new Map<number, Iterator<unknown>>()
  private simulation?: Simulation

  constructor(
    private readonly files: Files,
    private readonly python: PythonRuntime,
    private readonly reporter: Reporter,
  ) {}

  async handle(job: Work): Promise<unknown> {
    switch (job.kind) {
      case 'compile':
        return this.python.compile(job.path, job.source)
      case 'predict':
        return this.predict(job.request, job.keep)
      case 'query':
        return this.query(job.name, job.params)
      case 'open-cursor': {
        const rows = (await this.query(job.name, job.params)) as Iterable<unknown>
        return void this.cursors.set(job.cursor, rows[Symbol.iterator]())
      }
      case 'next-page':
        return this.nextPage(job.cursor)
      case 'close-cursor':
        return void this.cursors.delete(job.cursor)
    }
  }

  private async predict(request: PredictRequest, keep: boolean): Promise<Verdict> {
    const { files, python, caches, reporter } = this
    const signal = reporter.begin()
    await python.recover()
    const simulation = await predict(request, {
      files,
      python,
      caches,
      signal,
      onProgress: (step) => reporter.step(step),
    })
    if (keep) this.simulation = simulation
    return simulation.verdict
  }

  private query(name: string, params: unknown): Promise<unknown> {
    if (!this.simulation) throw new Error('there is no finished prediction to ask about')
    this.reporter.begin()
    return runQuery(this.simulation, name as never, params as never)
  }

  /** An empty page is the end. */
  private nextPage(cursor: number): unknown[] {
    const rows = this.cursors.get(cursor)
    if (!rows) throw new Error('the simulator was restarted in the middle of an answer')
    const page: unknown[] = []
    while (page.length < PAGE_ROWS) {
      const row = rows.next()
      if (row.done) break
      page.push(row.value)
    }
    return page
  }
}

export async function startWorker(
  { pyodide, cache, root, untrusted }: Setup,
  confined: boolean,
  snapshots: Snapshots,
): Promise<Worker> {
  const reporter = new Reporter()
  const python =
    untrusted && !confined
      ? refusePython(`that came in a bundle, since Node ${process.versions.node} cannot confine it`)
      : await startPython({
          folder: pyodide,
          snapshots,
          bytecode: (path, source) =>
            readSealed(bytecodeFile(cache, path, source)) ?? ask({ kind: 'bytecode', path, source }),
          onEnter: (plugin) => reporter.enterPython(plugin),
          onProgress: () => reporter.beat(),
        })
  return new Worker(sandboxFiles(root), python, reporter)
}
