import type { PredictRequest } from '../../../simulator/predict/request'
import type { Workspace } from './workspace'

/** What `electron/service/NAME/request.ts` exports as `contribute`: the request, with that feature's share added. */
export type Contribution = (request: PredictRequest, workspace: Workspace) => PredictRequest | Promise<PredictRequest>

const contributions = Object.values(
  import.meta.glob<Contribution>('../*/request.ts', { import: 'contribute', eager: true }),
)

/** The prediction of a workspace. `overlay` is text that stands in for files on disk. */
export async function requestFor(workspace: Workspace, overlay?: PredictRequest['overlay']): Promise<PredictRequest> {
  const { playbook, inventories, recordings, facts, images, packages, controlHost } = workspace
  let request: PredictRequest = {
    ...{ playbook, inventories, recordings, facts, images, packages, controlHost, overlay },
    ansibleVersion: workspace.ansibleVersion,
    silenced: workspace.silenced,
    fixedOnHost: workspace.fixedOnHost,
    environment:
      controlHost === 'here' && !workspace.untrusted ? ({ ...process.env } as Record<string, string>) : undefined,
    workingFolder: workspace.root,
  }
  for (const contribute of contributions) request = await contribute(request, workspace)
  return request
}
