import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fixture } from '../app-paths'
import { makePrivateFolder, writeAtomically } from '../store'
import { createWorkspace, updateWorkspace, workspaceFolder, type Workspace } from '../workspaces'

export const LAB_ID = 'lab'

const shipped = (): Pick<Workspace, 'root' | 'playbook'> => ({
  root: fixture('lab'),
  playbook: fixture('lab/playbooks/deploy_cluster.yml'),
})

/** The lab's tree stays in the app, which moves with an upgrade, and at every start where it is an AppImage. */
export const relocateLab = (): Promise<Workspace> => updateWorkspace(LAB_ID, (lab) => Object.assign(lab, shipped()))

/** The inventory is a copy, since the user edits it and a real run of the lab writes beside it. */
export async function ensureLab(): Promise<Workspace> {
  const hosts = join(makePrivateFolder(join(workspaceFolder(LAB_ID), 'inventory')), 'hosts')
  if (!existsSync(hosts)) writeAtomically(hosts, readFileSync(fixture('inventories/lab/hosts')))
  return createWorkspace({ name: 'Lab cluster', origin: 'lab', ...shipped(), inventories: [hosts] }, LAB_ID)
}
