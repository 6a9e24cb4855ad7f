import { z } from 'zod'
import { InputError } from '../../../simulator/base/errors'
import { call, defineFeature, type Client } from '../api'
import { openTab } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { ansibleStatus, type AnsibleStatus } from './ansible'
import { overridesSchema } from './attempt'
import { giveUp, resetPhases } from './by-hand'
import { forecastConcern, trust } from './concerns'
import { killRun } from './follow'
import { forecastFor, isBadNews } from './forecast'
import { adoptFailedRecordings, importRuns } from './import-runs'
import { keepOverrides } from './keep-overrides'
import { readOverrides } from './overrides'
import { overviewOf } from './overview'
import { planSchema } from './phase-state'
import { hasPretendHosts, probeNamed, runProbe } from './probe'
import { intentOf, propose, type Proposal } from './proposal'
import { optionsSchema, runSettings } from './settings'
import { standInFor } from './stand-ins'
import { historyOf } from './standing'
import { choiceSchema, publicPlaybooks } from './steps'
import { followInWindow, showOutput, startInWindow } from './window-runs'

/** The plan comes from the window's latest prediction. */
const planned = z.object({ workspace: workspaceId, plan: planSchema })

export const feature = defineFeature('runs', (service) => {
  /** The latest that each window was shown. Only that can be started, and only once. */
  const proposals = new WeakMap<Client, Proposal>()

  function proposalOf(client: Client, token: string): Proposal {
    const proposal = proposals.get(client)
    if (proposal?.token !== token) throw new InputError('That run is no longer on offer. Start it again.')
    return proposal
  }

  return {
    overview: call(planned, ({ workspace, plan }) => overviewOf(getWorkspace(workspace), plan)),
    ansible: call(workspaceId, async (id): Promise<AnsibleStatus> => {
      const workspace = getWorkspace(id)
      return (await standInFor(workspace)) ? { state: 'simulated' } : ansibleStatus(workspace)
    }),
    playbooks: call(workspaceId, (id) => publicPlaybooks(getWorkspace(id).root)),
    pretendHosts: call(workspaceId, (id) => hasPretendHosts(getWorkspace(id))),
    readOverrides: call(z.array(z.object({ name: z.string(), value: z.string() })).readonly(), readOverrides),
    options: call(workspaceId, (id) => runSettings(id).read().options),

    propose: call(
      planned.extend({ choice: choiceSchema, overrides: overridesSchema, options: optionsSchema }),
      async ({ workspace, plan, ...request }, client) => {
        const proposal = await propose(getWorkspace(workspace), plan, request)
        proposals.set(client, proposal)
        const { token, concerns, host, runs, standIn } = proposal
        return {
          ...{ token, concerns, host: host.name, simulated: standIn !== undefined },
          runs: runs.map(({ step, command }) => ({ step, command: command.shown })),
        }
      },
    ),

    forecast: call(
      z.object({ token: z.string(), index: z.number().int().min(0) }),
      async ({ token, index }, client) => {
        const proposal = proposalOf(client, token)
        const intent = intentOf(proposal, index)
        const forecast = await forecastFor(proposal.workspace, intent)
        return { forecast, concern: isBadNews(forecast) ? forecastConcern(intent.step, forecast) : undefined }
      },
    ),

    start: call(z.object({ token: z.string(), accepted: z.array(z.string()) }), async ({ token, accepted }, client) => {
      const proposal = proposalOf(client, token)
      proposals.delete(client)
      await runSettings(proposal.workspace.id).update((data) => (data.options = proposal.options))
      return startInWindow(service, proposal, accepted)
    }),

    keepOverrides: call(
      z.object({ workspace: workspaceId, overrides: overridesSchema, overlay: z.record(absolutePath, z.string()) }),
      ({ workspace, overrides, overlay }) => keepOverrides(getWorkspace(workspace), overrides, overlay),
    ),

    follow: call(planned, ({ workspace, plan }) => followInWindow(service, getWorkspace(workspace), plan)),
    kill: call(workspaceId, async (id) => {
      const workspace = getWorkspace(id)
      const { open } = await historyOf(workspace)
      if (open) await killRun(workspace, open.attempt)
    }),
    trust: call(workspaceId, (id) => trust(getWorkspace(id))),
    giveUp: call(workspaceId, (id) => giveUp(getWorkspace(id))),
    reset: call(workspaceId, (id) => resetPhases(getWorkspace(id))),

    output: call(z.object({ workspace: workspaceId, number: z.number().int() }), ({ workspace, number }) =>
      showOutput(workspace, number),
    ),
    probe: call(
      z.object({ workspace: workspaceId, id: z.string(), host: z.string().optional() }),
      ({ workspace, id, host }) => {
        const probe = probeNamed(id)
        return openTab({ workspace, title: probe.title, kind: 'probe' }, ({ terminal }) =>
          runProbe(getWorkspace(workspace), probe, host, terminal),
        )
      },
    ),

    /** Both give how many attempts were added. */
    import: call(
      planned.extend({ path: absolutePath }),
      async ({ workspace, plan, path }) => (await importRuns(getWorkspace(workspace), plan, path)).length,
    ),
    adoptFailed: call(
      planned,
      async ({ workspace, plan }) => (await adoptFailedRecordings(getWorkspace(workspace), plan)).length,
    ),
  }
})

declare module '../api' {
  interface Features {
    runs: typeof feature
  }
  interface Events {
    'runs.changed': { readonly workspace: string }
  }
}
