import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { createCaches, predict, type PredictRequest } from '../../simulator/predict'
import { testPython } from './python'

const caches = createCaches()

/** Predicts in this process, and gives the whole Simulation. Paths are absolute. */
export async function simulate(request: Omit<PredictRequest, 'controlHost'> & Partial<PredictRequest>) {
  return predict({ controlHost: 'here', ...request }, { files: diskFiles, python: await testPython(), caches })
}

/** Writes files, by their paths from a new folder that is removed after the test. Gives the folder. */
export function writeTree(files: Record<string, string | Uint8Array>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

/** Predicts `site.yml` with the inventory `hosts` of a small tree. */
export function simulateTree(files: Record<string, string>, request: Partial<PredictRequest> = {}) {
  const folder = writeTree({ 'ansible.cfg': '', hosts: 'web1\n', ...files })
  return simulate({ playbook: join(folder, 'site.yml'), inventories: [join(folder, 'hosts')], ...request })
}
