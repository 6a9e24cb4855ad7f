import { open } from 'node:fs/promises'
import { parseArgs } from 'node:util'
import type { Simulator } from '../../service/simulator'
import { UsageError, type Command } from '../command'
import { FORMATS } from '../format'
import { checkNotAnInput } from '../output-file'
import { EXIT_CODES, PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'
import { passwordFiles } from '../vault-passwords'

const OPTIONS = {
  ...PREDICTION_OPTIONS,
  json: { type: 'boolean' },
  format: { type: 'string' },
  trace: { type: 'string' },
} as const

async function writeTrace(simulator: Simulator, path: string): Promise<void> {
  const file = await open(path, 'w')
  try {
    for await (const rows of simulator.stream('trace', undefined)) {
      await file.appendFile(rows.map((row) => `${JSON.stringify(row)}\n`).join(''))
    }
  } finally {
    await file.close()
  }
}

export const command: Command = {
  summary: 'say which phase of an install would fail, and why',
  usage: `usage: phasecast predict PLAYBOOK -i INVENTORY [options]

${PREDICTION_USAGE}
  --json, --format ${[...FORMATS.keys()].join('|')}
  --trace FILE                write a JSON line for each task result

Exit: 0 pass, 1 fail or at risk, 2 a wrong call or unreadable input, 3 unknown.`,

  async run(args) {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const { json, trace, format: name = json ? 'json' : 'text' } = parsed.values
    const loadFormat = FORMATS.get(name)
    if (!loadFormat || (json && name !== 'json'))
      throw new UsageError(`choose one format of ${[...FORMATS.keys()].join(', ')}`)
    const request = await requestFrom(parsed)
    if (trace !== undefined) checkNotAnInput(trace, request, passwordFiles(parsed.values))
    return withPrediction(request, async (verdict, simulator) => {
      if (trace !== undefined) await writeTrace(simulator, trace)
      console.log(await (await loadFormat())(verdict, request, simulator))
      return EXIT_CODES[verdict.outcome]
    })
  },
}
