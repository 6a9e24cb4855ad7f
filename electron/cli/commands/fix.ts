import { parseArgs } from 'node:util'
import { InputError } from '../../../simulator/base/errors'
import { groupBy } from '../../../simulator/base/group-by'
import type { Fix } from '../../../simulator/base/span'
import { printable } from '../../../simulator/base/text'
import { everyFailure, type Verdict } from '../../../simulator/explain/verdict'
import { MISREADINGS } from '../../../simulator/openshift/rules/catalogue/misreadings'
import { describeError } from '../../service/server/describe-error'
import { applyFix, inventoryAsItIs } from '../apply-fix'
import { UsageError, type Command } from '../command'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'

interface Offer {
  readonly fix: Fix
  readonly subject?: string
}

function offeredIn(verdict: Verdict): Offer[] {
  const all = [
    ...everyFailure(verdict).flatMap(({ fixes, path }) => fixes.map((fix) => ({ fix, subject: path ?? undefined }))),
    ...verdict.findings.flatMap(({ fixes, key, silenced }) =>
      silenced === undefined ? fixes.map((fix) => ({ fix, subject: key })) : [],
    ),
  ]
  const misread = new Set(verdict.findings.flatMap(({ id, fixes }) => (id in MISREADINGS ? fixes : [])))
  // A slip is often made throughout a file, so one offer repairs every place that has it.
  return [...groupBy(all, ({ fix }) => fix.title).values()].map(([first, ...others]) => {
    const fixes = [first!.fix, ...others.map(({ fix }) => fix).filter((fix) => misread.has(fix))]
    const edits = new Map(fixes.flatMap(({ edits }) => edits).map((edit) => [JSON.stringify(edit), edit]))
    return { ...first, fix: { ...first!.fix, edits: [...edits.values()] } }
  })
}

/** Prints each offer, or only the one with this number, which it then gives. */
async function show(
  offered: readonly Offer[],
  number: string | undefined,
  describe: (offer: Offer) => Promise<string>,
): Promise<Fix | undefined> {
  const chosen = number === undefined ? undefined : offered[Number(number) - 1]
  if (number !== undefined && !chosen)
    throw new UsageError(`there is no fix ${number}; run without --apply to list them`)
  for (const offer of chosen ? [chosen] : offered)
    console.log(printable(`${offered.indexOf(offer) + 1}. ${offer.fix.title}\n   ${await describe(offer)}`))
  if (offered.length === 0) console.log('There is no clear edit to offer.')
  return chosen?.fix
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
    const request = await requestFrom(parsed)
    const number = parsed.values.apply
    const asRead = number === undefined ? undefined : inventoryAsItIs(request.inventories)
    const chosen = await withPrediction(request, async (verdict, simulator) => {
      const check = async (offer: Offer): Promise<string> => (await simulator.query('check-fix', offer)).text
      return show(offeredIn(verdict), number, check)
    }).catch((error: unknown) => {
      // A file that Ansible refuses has no verdict, and may have one repair.
      if (!(error instanceof InputError && error.fix)) throw error
      return show([{ fix: error.fix }], number, async () => describeError(error))
    })
    if (chosen) applyFix(chosen, asRead)
    return 0
  },
}
