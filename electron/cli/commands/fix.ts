import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { decodeExactly, encodeExactly } from '../../../simulator/base/exact-text'
import type { Fix } from '../../../simulator/base/span'
import { printable } from '../../../simulator/base/text'
import type { Verdict } from '../../../simulator/explain/verdict'
import { applyEdits } from '../../../simulator/yaml/source'
import { writeAtomically } from '../../service/store/write-atomically'
import { UsageError, type Command } from '../command'
import { PREDICTION_OPTIONS, PREDICTION_USAGE, requestFrom, withPrediction } from '../prediction'

function offeredIn({ failure, laterFailures, findings }: Verdict): { fix: Fix; subject?: string }[] {
  const failures = [...(failure ? [failure] : []), ...laterFailures]
  const all = [
    ...failures.flatMap(({ fixes, path }) => fixes.map((fix) => ({ fix, subject: path ?? undefined }))),
    ...findings.flatMap(({ fixes, key, silenced }) =>
      silenced === undefined ? fixes.map((fix) => ({ fix, subject: key })) : [],
    ),
  ]
  return all.filter(({ fix }, index) => all.findIndex((other) => other.fix.title === fix.title) === index)
}

/** The copy is hidden, so that Ansible does not read it as part of an inventory folder. */
function apply({ edits }: Fix): void {
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const before = existsSync(file) ? readFileSync(file) : Buffer.alloc(0)
    const copy = join(dirname(file), `.${basename(file)}.before-fix`)
    mkdirSync(dirname(file), { recursive: true })
    writeAtomically(copy, before)
    writeAtomically(
      file,
      encodeExactly(
        applyEdits(
          decodeExactly(before),
          edits.filter((edit) => edit.file === file),
        ),
      ),
    )
    console.log(`Changed ${file}. To undo it, copy ${copy} back.`)
  }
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
      if (chosen) apply(chosen.fix)
      if (offered.length === 0) console.log('There is no clear edit to offer.')
    })
    return 0
  },
}
