import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { duration, medianOf, report, run, skipWithout, watched } from './measure'
import { INVENTORIES, NO_REFERENCE, NO_SHARED, phasecast, PROJECT, runReference, scratch, SHARED } from './subjects'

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

/** Two runs of the reference differ by far more than the recorder costs, so the time in its callbacks is added up. */
const stopwatch = (file: string) => `
import time as clock
SPENT = [0.0]
def timed(name, method):
    def call(*args, **keywords):
        start = clock.perf_counter()
        method(*args, **keywords)
        SPENT[0] += clock.perf_counter() - start
        if name == 'v2_playbook_on_stats':
            with open(${JSON.stringify(file)}, 'w') as file:
                file.write(str(SPENT[0]))
    return call
for name, method in list(vars(CallbackModule).items()):
    if name.startswith('v2_'):
        setattr(CallbackModule, name, timed(name, method))
`

test('the recorder', async (context) => {
  skipWithout(context, NO_REFERENCE)
  const folder = scratch()
  const source = readFileSync(join(PROJECT, 'recorder/phasecast_recorder.py'), 'utf8')
  const [spent, recording] = [join(folder, 'spent'), join(folder, 'run.jsonl')]
  writeFileSync(join(folder, 'phasecast_recorder.py'), source + stopwatch(spent))
  const whole = await runReference(INVENTORIES['3 hosts'], {
    ANSIBLE_CALLBACK_PLUGINS: folder,
    PHASECAST_RECORDING: recording,
  })
  expect(readFileSync(recording, 'utf8')).toContain('"end"')
  const ms = 1000 * Number(readFileSync(spent, 'utf8'))
  const cost = (100 * ms) / (whole - ms)
  report("The recorder's cost to the reference", `${duration(ms)}, ${cost.toFixed(1)}% (target 5)`, cost < 5)
})
