import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { afterAll, beforeAll, vi } from 'vitest'
import { setSpeed } from '../../electron/service/playback/player'
import { closeSimulators } from '../../electron/service/prediction/simulators'
import { conduct, propose, type Choice, type Overrides } from '../../electron/service/runs'
import { Terminal } from '../../electron/service/terminals'
import { FIRST_COURSE, type Solution } from '../../electron/service/training/course'
import { examiner } from '../../electron/service/training/examiner'
import { grade, hostsAfter } from '../../electron/service/training/grade'
import { begin, reset, sessionIn, workOf } from '../../electron/service/training/session'
import { inventoryFiles } from '../../electron/service/workspaces'

/** Gives the file's tests a data folder of their own. */
export function useHome(): string {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-training-')))
  beforeAll(() => void vi.stubEnv('PHASECAST_HOME', join(home, 'data')))
  afterAll(async () => {
    await closeSimulators()
    rmSync(home, { recursive: true, force: true })
  })
  return home
}

/** Makes each edit in the first of the files that holds its text. */
export function applyEdits(files: readonly string[], edits: Solution['edits']): void {
  for (const edit of edits) {
    const file = files.find((path) => readFileSync(path, 'utf8').includes(edit.replace))
    if (!file) throw new Error(`No file holds ${edit.replace}`)
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replace(edit.replace, () => edit.with),
    )
  }
}

/** Does a simulated exercise through the service, as the window does. */
export class Student {
  /** That of the latest run. */
  terminal?: Terminal
  private printed = ''

  private constructor(readonly workspace: string) {
    setSpeed(workspace, 0)
  }

  static async begin(exercise: string, course = FIRST_COURSE): Promise<Student> {
    await reset({ course, exercise })
    return new Student(await begin({ course, exercise }, 'simulated'))
  }

  get session() {
    return sessionIn(this.workspace)
  }

  get screen(): string {
    return stripVTControlCharacters(this.printed).replaceAll('\r', '')
  }

  private get examine() {
    return examiner(this.session.workspace.untrusted)
  }

  edit(edits: Solution['edits']): void {
    applyEdits(inventoryFiles(this.session.workspace), edits)
  }

  async run(choice: Choice, overrides: Overrides = {}) {
    const plan = await this.examine((await workOf(this.session)).request, ({ query }) => query('plan', undefined))
    const proposal = await propose(this.session.workspace, plan, { choice, overrides })
    const terminal = (this.terminal = new Terminal())
    const viewer = terminal.attach(({ text, end }) => {
      this.printed += text
      queueMicrotask(() => viewer.acknowledge(end))
    })
    return conduct(proposal, { terminal, consent: () => true })
  }

  async follow({ edits, run, overrides }: Solution): Promise<void> {
    this.edit(edits)
    for (const playbook of run) await this.run({ kind: 'playbook', playbook }, overrides)
    await this.run({ kind: 'remaining' }, overrides).catch((error) => {
      if (!/nothing to run/.test(error.message)) throw error
    })
  }

  async grade() {
    return grade(this.session.exercise, await workOf(this.session), this.examine)
  }

  async type(line: string): Promise<string> {
    const request = hostsAfter(await workOf(this.session))
    return (await this.examine(request, ({ query }) => query('host-shell', { line }))).text
  }
}
