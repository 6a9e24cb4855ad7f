import { parseArgs } from 'node:util'
import type { Fix } from '../../../simulator/base/span'
import { printable } from '../../../simulator/base/text'
import { everyFailure, type Verdict } from '../../../simulator/explain/verdict'
import { applyFix } from '../apply-fix'
import { UsageError, type Command } from '../command'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'

function offeredIn(verdict: Verdict): { fix: Fix; subject?: string }[] {
  const all = [
    ...everyFailure(verdict).flatMap(({ fixes, path }) => fixes.map((fix) => ({ fix, subject: path ?? undefined }))),
    ...verdict.findings.flatMap(({ fixes, key, silenced }) =>
      silenced === undefined ? fixes.map((fix) => ({ fix, subject: key })) : [],
    ),
  ]
  return all.filter(({ fix }, index) => all.findIndex((other) => other.fix.title === fix.title) === index)
}

export const command: Command = {
  summary: 'list the edits that mend an inventory, each simulated, or apply one',
  usage: `usage: phasecast fix PLAYBOOK -i INVENTORY [--apply NUMBER] [options]

  --apply NUMBER              make the edit that has this number in the list
${PREDICTION_USAGE}`,

  async run(args) {
    const parsed = parseArgs({
      args,
      options: { ...PREDICTION_OPTIONS, apply: { type: 'string' } },
      allowPositionals: true,
    })
    const number = parsed.values.apply
    await withPrediction(await requestFrom(parsed), async (verdict, simulator) => {
      const offered = offeredIn(verdict)
      const chosen = number === undefined ? undefined : offered[Number(number) - 1]
      if (number !== undefined && !chosen)
        throw new UsageError(`there is no fix ${number}; run without --apply to list them`)
      for (const offer of chosen ? [chosen] : offered) {
        const { text } = await simulator.query('check-fix', offer)
        console.log(printable(`${offered.indexOf(offer) + 1}. ${offer.fix.title}\n   ${text}`))
      }
      if (chosen) applyFix(chosen.fix)
      if (offered.length === 0) console.log('There is no clear edit to offer.')
    })
    return 0
  },
}
