import { InputError } from '../../../simulator/base/errors'
import { loadInventory } from '../../../simulator/inventory'
import { Dialect } from '../../../simulator/base/dialect'
import {
  importFacts,
  isRecord,
  matchToInventory,
  type FactsTable,
  type Imported,
} from '../../../simulator/openshift/site'
import { readText } from '../../../simulator/world/site'
import { Loader } from '../../../simulator/yaml'
import { diskFiles } from '../disk-files'
import { writeAtomically } from '../store'

/** A facts file that is to be changed. One that is not there yet is empty. */
export function readFactsFile(path: string): FactsTable {
  const text = diskFiles.kind(path) ? readText(diskFiles, path, 'facts file').trim() : ''
  try {
    const table: unknown = JSON.parse(text || '{}')
    if (isRecord(table) && Object.values(table).every(isRecord)) return table as FactsTable
  } catch {
    // Said below. YAML would lose its comments in the writing.
  }
  throw new InputError(`${path} is not a facts file in JSON, so it is left as it is.`)
}

export const writeFactsFile = (path: string, table: FactsTable): void =>
  writeAtomically(path, `${JSON.stringify(table, null, 2)}\n`)

/** The facts in a file or folder, under the names that the inventory has for their hosts. */
export function importFor(inventories: readonly string[], path: string): Imported {
  const imported = importFacts(diskFiles, path)
  if (inventories.length === 0) return imported
  return matchToInventory(imported, loadInventory(inventories, new Loader(diskFiles), { dialect: new Dialect() }))
}
