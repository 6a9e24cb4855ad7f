import { mkdtempSync, rmSync } from 'node:fs'
import { InputError } from '../../../simulator/base/errors'
import { join } from '../../../simulator/base/paths'
import type { Verdict } from '../../../simulator/explain/verdict'
import type { PredictRequest } from '../../../simulator/predict/request'
import { toSimulatorPath } from '../disk-files'
import { Simulator } from '../simulator'
import { dataFolder, makePrivateFolder } from '../store'
import type { Bundle } from './bundle'
import { settingsIn, unpackBundle } from './unpack'

/** A verdict in words that neither names nor paths enter into, or the reason why there is none. */
export async function gistOf(prediction: Promise<Verdict>): Promise<string> {
  try {
    const { outcome, failure, findings, risks } = await prediction
    const standing = findings.filter(({ severity, silenced }) => severity !== 'info' && silenced === undefined)
    const ids = [...new Set(standing.map(({ id }) => id))].sort()
    const where = failure ? ` at ${failure.path ?? 'the start'}` : ''
    const more = [...ids, ...(risks.length > 0 ? ['a recorded failure that may recur'] : [])]
    return `${outcome}${where}${more.length > 0 ? `, with ${more.join(', ')}` : ''}`
  } catch (error) {
    if (error instanceof InputError) return 'its input cannot be read'
    throw error
  }
}

/** Predicts the bundle as whoever opens it will. `recordings` are those of its history too, by their names in it. */
export async function tryBundle(
  bundle: Bundle,
  recordings: readonly string[],
  { vaultPasswords, untrusted }: Pick<PredictRequest, 'vaultPasswords'> & { readonly untrusted?: boolean },
): Promise<string> {
  const parent = mkdtempSync(join(toSimulatorPath(makePrivateFolder(dataFolder())), '.trial-'))
  const simulator = new Simulator()
  try {
    const folder = unpackBundle(bundle, parent)
    const {
      root,
      name: _,
      ...settings
    } = settingsIn(folder, { ...bundle.manifest.workspace!, recordings: [...recordings] })
    return await gistOf(simulator.predict({ ...settings, workingFolder: root, vaultPasswords }, { untrusted }))
  } finally {
    await simulator.close()
    rmSync(parent, { recursive: true, force: true })
  }
}
