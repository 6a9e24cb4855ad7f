import { spawnSync } from 'node:child_process'
import { join, resolve } from 'node:path'
import { buildFolder } from '../../electron/service/app-paths'
import { TEST_CACHE } from '../support/python'

export const PROGRAM = resolve(process.env.PHASECAST_BUILD ?? buildFolder(), 'phasecast.cjs')

/** For running the built command in a folder, with a data folder of its own in there. */
export const optionsIn = (folder: string) => ({
  cwd: folder,
  env: { ...process.env, PHASECAST_HOME: join(folder, 'home'), PHASECAST_CACHE: TEST_CACHE },
  encoding: 'utf8' as const,
  timeout: 100_000,
})

export const phasecast = (folder: string, ...args: string[]) =>
  spawnSync(process.execPath, [PROGRAM, ...args], optionsIn(folder))

/** For each process: 1 GiB of memory, and a minute of processor time. */
export const CAP = 'ulimit -d 1048576; ulimit -t 60'

/** A playbook of one play, with these tasks. */
export const play = (...tasks: string[]) =>
  `- hosts: all\n  gather_facts: false\n  tasks:\n${tasks.map((task) => `  - ${task}\n`).join('')}`
