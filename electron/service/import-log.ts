import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs'
import { Dialect } from '../../simulator/base/dialect'
import { InputError } from '../../simulator/base/errors'
import { loadInventory, parseExtraVars } from '../../simulator/inventory'
import type { PredictRequest } from '../../simulator/predict/request'
import { importLog, snapshotOf, type ImportOptions, type RecordingEvent } from '../../simulator/recording'
import { Loader } from '../../simulator/yaml'
import { diskFiles, toSimulatorPath } from './disk-files'

export type LoggedInventory = Pick<PredictRequest, 'inventories' | 'extraVars' | 'vaultPasswords' | 'workingFolder'>

function* chunksOfFile(path: string): Iterable<Uint8Array> {
  if (!existsSync(path) || statSync(path).isDirectory()) throw new InputError(`There is no log ${path}.`)
  const descriptor = openSync(path, 'r')
  try {
    const buffer = Buffer.allocUnsafe(2 ** 16)
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length)
  } finally {
    closeSync(descriptor)
  }
}

function readInventory({ inventories, extraVars = [], vaultPasswords, workingFolder }: LoggedInventory): ImportOptions {
  if (inventories.length === 0) return {}
  const loader = new Loader(diskFiles, { vaultPasswords })
  const inventory = snapshotOf(
    loadInventory(inventories, loader, { dialect: new Dialect() }),
    parseExtraVars(extraVars, loader, workingFolder ?? toSimulatorPath('.')),
    loader,
  )
  const [locked] = loader.locked
  if (locked) throw new InputError(`${locked} is encrypted. Give its password, so that its secrets can be kept out.`)
  return { inventory, secrets: loader.vault.revealed }
}

/** The events of each run in a log, joined with the inventory that the last of them used. Throws InputError. */
export const importLogFile = (log: string, used: LoggedInventory): RecordingEvent[][] =>
  importLog(chunksOfFile(log), log, readInventory(used))
