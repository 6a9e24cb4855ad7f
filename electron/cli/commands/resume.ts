import { parseArgs } from 'node:util'
import { historyOf, listAttempts, phaseStates, remainingSteps, type Attempt } from '../../service/runs'
import { giveUp } from '../../service/runs/by-hand'
import { pickUp } from '../../service/runs/follow'
import { describeEnd } from '../../service/runs/report'
import { type Command } from '../command'
import { Console } from '../running/console'
import { EXIT_USAGE, exitFor, overridesFrom, start, START_OPTIONS, START_USAGE, warnOfStalls } from '../running/start'
import { withWorkspace, WORKSPACE_USAGE, type Opened } from '../running/workspace'

async function pickUpOpenRun({ workspace, plan }: Opened, open: Attempt): Promise<Attempt> {
  const screen = new Console()
  const stopWarning = warnOfStalls(workspace, () => open, screen.terminal)
  try {
    const attempt = await pickUp(workspace, open, screen.terminal)
    screen.terminal.say(describeEnd(attempt, listAttempts(workspace.id), plan))
    return attempt
  } finally {
    stopWarning()
    screen.close()
  }
}

export const command: Command = {
  summary: 'pick up a run that is going on, and run the phases that remain',
  usage: `usage: phasecast resume PLAYBOOK -i INVENTORY [options]

Runs each phase that has not completed, by its own playbook, and stops at the first that fails.

  --give-up                   count a run whose control host will never answer as interrupted
${START_USAGE}

${WORKSPACE_USAGE}

${EXIT_USAGE}`,

  async run(args) {
    const parsed = parseArgs({
      args,
      options: { ...START_OPTIONS, 'give-up': { type: 'boolean' } },
      allowPositionals: true,
    })
    const { values } = parsed
    const overrides = overridesFrom(values)
    return withWorkspace(parsed, overrides, async (opened) => {
      const { workspace, plan } = opened
      if (values['give-up'] && !values['dry-run']) await giveUp(workspace)
      const { open } = await historyOf(workspace)
      const exit = open && !values['dry-run'] ? exitFor(await pickUpOpenRun(opened, open.attempt)) : 0
      // Whoever picked up an uninstall or an upgrade has not asked for an install to follow it.
      if (exit !== 0 || (open && !values['dry-run'] && !['phase', 'install'].includes(open.attempt.step.kind)))
        return exit
      if (remainingSteps(plan, phaseStates(listAttempts(workspace.id), plan)).length > 0) {
        return start(opened, { kind: 'remaining' }, overrides, values)
      }
      if (!open) console.log('Every phase is complete.')
      return 0
    })
  },
}
