import { parseArgs } from 'node:util'
import { toSimulatorPath } from '../../service/disk-files'
import { exportScript } from '../../service/remote/carried-script'
import type { Choice } from '../../service/runs'
import { trust } from '../../service/runs/concerns'
import { stepFor } from '../../service/runs/steps'
import { UsageError, type Command } from '../command'
import { checkNotAnInput } from '../output-file'
import { EXIT_USAGE, overridesFrom, start, START_OPTIONS, START_USAGE } from '../running/start'
import { withWorkspace, WORKSPACE_USAGE, type Opened } from '../running/workspace'

const OPTIONS = {
  ...START_OPTIONS,
  phase: { type: 'string' },
  from: { type: 'string' },
  'export-script': { type: 'string' },
} as const

function choiceFor({ workspace, plan, playbook }: Opened, phase?: string, from?: string): Choice {
  if (phase !== undefined) return { kind: 'phase', phase }
  if (from !== undefined) return { kind: 'from', phase: from }
  return playbook && stepFor(workspace, plan, playbook).kind !== 'install'
    ? { kind: 'playbook', playbook }
    : { kind: 'everything' }
}

export const command: Command = {
  summary: 'predict, then really run, an install, one of its phases, or any playbook of its tree',
  usage: `usage: phasecast run PLAYBOOK -i INVENTORY [--phase ID | --from ID] [options]

The install's own playbook runs whole, after the prerequisites. Any other playbook runs by itself.

  --phase ID                  only this phase of the plan
  --from ID                   this phase and all that follow it
  --export-script FILE        run nothing; write a script that runs the plan on a control host
${START_USAGE}

${WORKSPACE_USAGE}

${EXIT_USAGE}`,

  async run(args) {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const { phase, from, 'export-script': script } = parsed.values
    if (phase !== undefined && from !== undefined) throw new UsageError('give --phase or --from, not both')
    const overrides = overridesFrom(parsed.values)
    return withWorkspace(parsed, overrides, async (opened) => {
      if (script === undefined) return start(opened, choiceFor(opened, phase, from), overrides, parsed.values)
      checkNotAnInput(script, opened.workspace)
      await exportScript(
        parsed.values.trust ? await trust(opened.workspace) : opened.workspace,
        opened.plan,
        toSimulatorPath(script),
      )
      console.log(`Wrote ${script}. On the control host: sh ${script.replace(/.*[/\\]/, '')} INVENTORY resume`)
      return 0
    })
  },
}
