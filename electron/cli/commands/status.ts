import { parseArgs } from 'node:util'
import { printable } from '../../../simulator/base/text'
import { overviewOf, type AttemptView, type Overview, type PlanStep } from '../../service/runs'
import { resetPhases } from '../../service/runs/by-hand'
import { describeEnd, describeRemaining, describeStall } from '../../service/runs/report'
import { listWorkspaces } from '../../service/workspaces'
import type { Command } from '../command'
import { withWorkspace, WORKSPACE_OPTIONS, WORKSPACE_USAGE } from '../running/workspace'
import { table } from '../table'

const OPTIONS = { ...WORKSPACE_OPTIONS, json: { type: 'boolean' }, reset: { type: 'boolean' } } as const

/** Swedish writes a time as ISO 8601 does. */
const localTime = (time: string): string => new Date(time).toLocaleString('sv')

const outcomeOf = ({ result }: AttemptView, { open }: Overview): string =>
  result?.outcome ?? open?.standing ?? 'running'

function asText(overview: Overview, plan: readonly PlanStep[]): string {
  const { attempts, states, open } = overview
  const phases = plan.map(({ id, title }) => [
    id,
    title,
    states[id]?.status ?? 'pending',
    String(states[id]?.attempt ?? ''),
  ])
  const history = attempts.map((attempt) => [
    String(attempt.number),
    attempt.started ? localTime(attempt.started) : '',
    attempt.step.title,
    attempt.origin,
    outcomeOf(attempt, overview),
    attempt.forecast ? `${attempt.forecast.outcome}${attempt.score?.kind === 'miss' ? ' (miss)' : ''}` : '',
    Object.keys(attempt.overrides).join(', '),
  ])
  const last = attempts.at(-1)
  const { task, stall } = open?.progress ?? {}
  return [
    table([['PHASE', 'TITLE', 'STATE', 'ATTEMPT'], ...phases]),
    last && table([['ATTEMPT', 'STARTED', 'RAN', 'WHERE', 'OUTCOME', 'PREDICTED', 'OVERRIDES'], ...history]),
    last?.result && last.result.outcome !== 'complete' && describeEnd(last, attempts),
    open?.standing === 'out-of-contact' &&
      `Attempt ${open.number} was left running on the control host. "phasecast resume" picks it up.`,
    open?.standing === 'running' &&
      task &&
      (stall ? describeStall(task, stall) : `Attempt ${open.number} is at "${task}".`),
    describeRemaining(attempts, plan),
  ]
    .filter(Boolean)
    .join('\n\n')
}

const asJson = (overview: Overview, plan: readonly PlanStep[]): object => ({
  phases: plan.map((step) => ({ ...step, status: 'pending', ...overview.states[step.id] })),
  remaining: overview.remaining.map(({ id }) => id),
  attempts: overview.attempts.map((attempt) => {
    const { number, started, step, origin, command, overrides, inventory, forecast, result, score, links, folder } =
      attempt
    const outcome = outcomeOf(attempt, overview)
    return {
      number,
      started,
      ...step,
      origin,
      outcome,
      command,
      overrides,
      inventory: inventory.version,
      forecast,
      result,
      score,
      links,
      folder,
    }
  }),
})

/** Names come from playbooks and logs, and must not steer the terminal. */
const print = (text: string): void => console.log(printable(text))

function listAll(json = false): number {
  const { workspaces, unreadable } = listWorkspaces()
  const rows = workspaces.map(({ id, name, playbook, inventories }) => ({ id, name, playbook, inventories }))
  const text =
    rows.length > 0
      ? table([
          ['ID', 'NAME', 'INVENTORY'],
          ...rows.map(({ id, name, inventories }) => [id, name, inventories.join(' ')]),
        ])
      : 'There are no workspaces yet.'
  print(json ? JSON.stringify({ workspaces: rows }, null, 2) : text)
  for (const reason of unreadable) console.error(reason)
  return 0
}

export const command: Command = {
  summary: 'show which phases have really run, and every attempt',
  usage: `usage: phasecast status [PLAYBOOK -i INVENTORY] [--json] [options]

With no arguments it lists the workspaces. It reaches no other machine.

  --reset                     the hosts were rebuilt: count every phase as not run

${WORKSPACE_USAGE}`,

  async run(args) {
    const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
    const { json, reset } = parsed.values
    if (args.every((word) => word === '--json')) return listAll(json)
    return withWorkspace(parsed, {}, async ({ workspace, plan }) => {
      if (reset) await resetPhases(workspace)
      const overview = await overviewOf(workspace, plan)
      print(
        json ? JSON.stringify({ workspace: workspace.id, ...asJson(overview, plan) }, null, 2) : asText(overview, plan),
      )
      return 0
    })
  },
}
