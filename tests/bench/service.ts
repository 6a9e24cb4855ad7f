import { serve } from '../service/connect'
import { ownFolders, PLAYBOOK, saved, TREE } from './subjects'

/** The built service with one workspace, called as the window calls it. */
export async function openWorkspace(inventory: string, env = ownFolders()) {
  const { child, call } = await serve(env.PHASECAST_HOME, { env })
  const hosts = saved(inventory)
  const { id: workspace } = await call('workspaces.create', {
    root: TREE,
    playbook: PLAYBOOK,
    inventories: [hosts],
    controlHost: 'here',
  })
  return {
    pid: child.pid!,
    call,
    workspace,
    predict: (text: string) => call('prediction.predict', { workspace, overlay: { [hosts]: text } }),
    query: (name: string, params?: unknown) => call('prediction.query', { workspace, name, params }),
  }
}
