import { appendFileSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { duration, medianOf, report, run, skipWithout, watched } from './measure'
import { INVENTORIES, NO_SHARED, phasecast, PROJECT, referenceTime, runReference, scratch, SHARED } from './subjects'

const BARE_READ = `readline.createInterface({ input: fs.createReadStream(process.argv[1]) }).on('line', () => {})`

test('importing a log', async (context) => {
  skipWithout(context, NO_SHARED)
  const folder = scratch()
  const logs = readdirSync(join(SHARED, 'logs'))
    .map((name) => join(SHARED, 'logs', name, 'run.log'))
    .filter(existsSync)
  const largest = logs.sort((a, b) => statSync(b).size - statSync(a).size)[0]!
  // Most of a huge log is output that is not kept, as with -vvvv.
  const huge = join(folder, 'huge.log')
  appendFileSync(huge, readFileSync(logs[2]!))
  for (let part = 0; part < 200; part++)
    appendFileSync(huge, '<node1.example.com> SSH: EXEC ssh -C -o ControlMaster=auto\n'.repeat(17_000))

  // All of this one is kept: 220 runs that share a `log_path`.
  const dense = join(folder, 'dense.log')
  for (let copy = 0; copy < 10; copy++) appendFileSync(dense, readFileSync(largest))

  for (const log of [largest, dense, huge]) {
    const command = phasecast('import', log, '-o', join(folder, 'out.jsonl'))
    const bare = await medianOf(5, () => run([process.execPath, '-e', BARE_READ, log]))
    const ours = await medianOf(5, () => run(command))
    const figure = `${duration(ours)}, ${(ours / bare).toFixed(1)} times a bare read (target 3), peak ${(await watched(command)).megabytes.toFixed(0)} MB`
    report(`Importing a log of ${(statSync(log).size / 1e6).toFixed(0)} MB, whole processes`, figure, ours / bare <= 3)
  }
})

test('the recorder', async (context) => {
  const bare = await referenceTime('3 hosts')
  skipWithout(context, bare === undefined && 'it needs the reference')
  const recorder = {
    ANSIBLE_CALLBACK_PLUGINS: join(PROJECT, 'recorder'),
    PHASECAST_RECORDING: join(scratch(), 'run.jsonl'),
  }
  const cost = 100 * ((await runReference(INVENTORIES['3 hosts'], recorder)) / bare! - 1)
  report("The recorder's cost to the reference", `${cost.toFixed(1)}% (target 5)`, cost < 5)
})
