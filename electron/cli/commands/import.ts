import { readFileSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { formatEvent, recordingsOf } from '../../../simulator/recording'
import { toSimulatorPath } from '../../service/disk-files'
import { importLogFile } from '../../service/import-log'
import { writeAtomically } from '../../service/store/write-atomically'
import { configuredPasswords } from '../../service/vault/password-files'
import { UsageError, type Command } from '../command'
import { keepAside } from '../keep-aside'
import { inventoryPath, PREDICTION_OPTIONS } from '../prediction'
import { checkOutput, describeRun } from '../recording-files'
import { givenPasswords, VAULT_OPTIONS, VAULT_USAGE } from '../vault-passwords'

const OPTIONS = {
  inventory: PREDICTION_OPTIONS.inventory,
  'extra-vars': PREDICTION_OPTIONS['extra-vars'],
  ...VAULT_OPTIONS,
  output: { type: 'string', short: 'o' },
} as const

/** A smaller log is read before V8's optimiser can pay for itself, and the process would wait for it as it ends. */
const OPTIMISE_FROM_BYTES = 12 * 2 ** 20

export const command: Command = {
  summary: 'join a log and its inventory into a recording, without their secrets',
  usage: `usage: phasecast import LOG -i INVENTORY -o RECORDING [options]

  LOG                         what ansible-playbook printed, or wrote to log_path
  -i, --inventory PATH        the inventory as it was for the log's last run; may be repeated
  -e, --extra-vars VARS       as that run was given them; may be repeated
  -o, --output RECORDING      the file to write
  ${VAULT_USAGE}`,

  async run(args) {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const [log, ...others] = positionals
    const { output, inventory = [] } = values
    if (log === undefined || others.length > 0) throw new UsageError('name one log')
    if (output === undefined) throw new UsageError('name the recording to write with -o')
    const exists = checkOutput(output)
    const size = statSync(log, { throwIfNoEntry: false })?.size
    if (size && size < OPTIMISE_FROM_BYTES) setFlagsFromString('--no-opt')
    const inventories = inventory.map(inventoryPath)
    const workingFolder = toSimulatorPath('.')
    const runs = importLogFile(log, {
      inventories,
      extraVars: values['extra-vars'],
      vaultPasswords: [...(await givenPasswords(values)), ...configuredPasswords(workingFolder)],
      workingFolder,
    })
    // What the recorder wrote cannot be made again, as an import can.
    const old = exists ? readFileSync(output) : undefined
    if (old?.includes('"recorder"')) console.log(`What ${output} held is kept as ${keepAside(output, old, 'import')}.`)
    writeAtomically(output, Buffer.concat(runs.map((events) => Buffer.from(events.map(formatEvent).join('')))))
    recordingsOf(runs.flat()).forEach((recording, index) =>
      console.log(`${runs.length > 1 ? `Run ${index + 1}` : 'The run'} ${describeRun(recording)}.`),
    )
    console.log(`Wrote ${output}.`)
    const next =
      inventories.length > 0
        ? await (await import('../running/imported')).resumeFrom(toSimulatorPath(output), runs, inventories)
        : 'With no inventory (-i), a failure in it counts only as a risk.'
    if (next) console.log(next)
    return 0
  },
}
