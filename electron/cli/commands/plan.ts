import { parseArgs } from 'node:util'
import type { Command } from '../command'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'

export const command: Command = {
  summary: 'list the phases that an inventory needs, each with its playbook',
  usage: `usage: phasecast plan PLAYBOOK -i INVENTORY [--json] [options]\n\n${PREDICTION_USAGE}`,

  async run(args) {
    const parsed = parseArgs({
      args,
      options: { ...PREDICTION_OPTIONS, json: { type: 'boolean' } },
      allowPositionals: true,
    })
    const phases = await withPrediction(await requestFrom(parsed), (_verdict, simulator) =>
      simulator.query('plan', undefined),
    )
    const width = Math.max(0, ...phases.map(({ title }) => title.length))
    const rows = phases.map(
      ({ title, playbook }, index) => `${String(index + 1).padStart(2)}  ${title.padEnd(width)}  ${playbook}`,
    )
    console.log(parsed.values.json ? JSON.stringify({ phases }, null, 2) : rows.join('\n'))
    return 0
  },
}
