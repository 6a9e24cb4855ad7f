import { cpSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { writeTree } from '../support/simulate'

export const CHECKOUT = resolve(import.meta.dirname, '../..')

const BUILD = resolve(process.env.PHASECAST_BUILD ?? join(CHECKOUT, 'dist'))

/** The built project, in a folder of its own. It has no scripts, so that packing it does not build again. */
export function builtProject() {
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'))
  const folder = writeTree({ 'package.json': JSON.stringify(manifest) })
  cpSync(BUILD, join(folder, 'dist'), { recursive: true })
  for (const name of ['fixtures', 'electron-builder.yml', 'electron/shell/icon.png', 'package-lock.json']) {
    cpSync(join(CHECKOUT, name), join(folder, name), { recursive: true })
  }
  return folder
}

/** Only what an install would fetch, taken from the checkout, since a test has no network. */
export function addDependencies(folder) {
  for (const name of ['pyodide', '@lydell']) {
    cpSync(join(CHECKOUT, 'node_modules', name), join(folder, 'node_modules', name), { recursive: true })
  }
}
