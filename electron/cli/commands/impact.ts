import { parseArgs } from 'node:util'
import { structuredPatch } from 'diff'
import { printable } from '../../../simulator/base/text'
import type { Change, Impact } from '../../../simulator/explain/impact'
import { impactOfEdit } from '../../service/impact'
import type { Command } from '../command'
import { withWorkspace, WORKSPACE_OPTIONS, WORKSPACE_USAGE } from '../running/workspace'

function diffOf({ subject, hosts, before, after }: Change): string[] {
  const { hunks } = structuredPatch('', '', before && `${before}\n`, after && `${after}\n`, '', '', { context: 2 })
  return ['', `${subject} on ${hosts.join(', ')}`, ...hunks.flatMap(({ lines }) => lines.map((line) => `  ${line}`))]
}

function asText({ advice, phase, kind, changes, notApplied, waysOut }: Impact): string {
  return [
    advice,
    ...waysOut.map(({ title, playbook }) => `  ${title}: ${playbook}`),
    ...(kind === 'go-back' ? [`  phasecast run --from ${phase?.id}`] : []),
    ...(notApplied.length > 0 ? ['', 'NOT APPLIED BY A SECOND ATTEMPT', ...notApplied.flatMap(diffOf)] : []),
    ...(changes.length > 0 ? ['', 'CHANGED IN COMPLETED PHASES', ...changes.flatMap(diffOf)] : []),
  ].join('\n')
}

export const command: Command = {
  summary: 'say what an edit of the inventory means for a half-finished install',
  usage: `usage: phasecast impact PLAYBOOK -i INVENTORY [--json] [options]\n\n${WORKSPACE_USAGE}`,

  async run(args) {
    const parsed = parseArgs({
      args,
      options: { ...WORKSPACE_OPTIONS, json: { type: 'boolean' } },
      allowPositionals: true,
    })
    const impact = await withWorkspace(parsed, {}, ({ workspace, plan }) => impactOfEdit(workspace, plan))
    const nothing =
      'There is nothing to compare: no completed phase ran with another inventory, or this one fails before they end.'
    console.log(
      parsed.values.json
        ? JSON.stringify({ impact: impact ?? null }, null, 2)
        : printable(impact ? asText(impact) : nothing),
    )
    return 0
  },
}
