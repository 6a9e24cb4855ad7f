import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fixture } from '../app-paths'
import { makePrivateFolder, writeAtomically } from '../store'
import { createWorkspace, getWorkspace, updateWorkspace, workspaceFolder, type Workspace } from '../workspaces'

const LAB_ID = 'lab'

const shipped = (): Pick<Workspace, 'root' | 'playbook'> => ({
  root: fixture('lab'),
  playbook: fixture('lab/playbooks/deploy_cluster.yml'),
})

/** The lab's tree stays in the app, which moves with an upgrade, and at every start where it is an AppImage. */
export async function relocateLab(): Promise<void> {
  if (!existsSync(getWorkspace(LAB_ID).playbook)) await updateWorkspace(LAB_ID, (lab) => Object.assign(lab, shipped()))
}

function copyOnce(source: string, target: string): string {
  const path = join(workspaceFolder(LAB_ID), target)
  makePrivateFolder(dirname(path))
  if (!existsSync(path)) writeAtomically(path, readFileSync(fixture(source)))
  return path
}

/** The inventory is a copy, since the user edits it and a real run of the lab writes beside it. */
export function ensureLab(): Promise<Workspace> {
  const inventories = [copyOnce('inventories/lab/hosts', 'inventory/hosts')]
  const recordings = [copyOnce('recordings/lab.jsonl', 'lab.jsonl')]
  return createWorkspace({ name: 'Lab cluster', origin: 'lab', ...shipped(), inventories, recordings }, LAB_ID)
}
