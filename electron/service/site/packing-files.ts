import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { packingFiles } from '../../../simulator/openshift/packing/exports'
import type { PackingList } from '../../../simulator/openshift/packing/shape'
import { writeAtomically } from '../store/write-atomically'

/** Writes the lists and the scripts, and gives their names. */
export function writePackingFiles(list: PackingList, folder: string): string[] {
  const files = Object.entries(packingFiles(list))
  mkdirSync(folder, { recursive: true })
  for (const [name, text] of files) writeAtomically(join(folder, name), text, name.endsWith('.sh') ? 0o777 : 0o666)
  return files.map(([name]) => name)
}
