import { homedir } from 'node:os'
import { InputError } from '../../../simulator/base/errors'
import { join } from '../../../simulator/base/paths'
import { describeTree } from '../../../simulator/openshift/tree'
import { findRoot } from '../../../simulator/predict/root'
import { Loader } from '../../../simulator/yaml'
import { diskFiles, toSimulatorPath } from '../disk-files'

export interface TreeSummary {
  readonly root: string
  readonly playbook: string
  readonly release?: string
  readonly ansibleVersion?: string
}

/** What installs a cluster: since 3.9, before that, and by Ansible's own convention. */
const MAIN_PLAYBOOKS = [
  'playbooks/deploy_cluster.yml',
  'playbooks/byo/config.yml',
  'site.yml',
  'deploy_cluster.yml',
  'config.yml',
]

const mainPlaybookOf = (folder: string): string | undefined =>
  MAIN_PLAYBOOKS.map((name) => join(folder, name)).find((path) => diskFiles.kind(path) === 'file')

/** The RPM's place, then the usual one of a clone. */
export const findInstalledTree = (): string | undefined =>
  ['/usr/share/ansible/openshift-ansible', `${homedir()}/openshift-ansible`].map(toSimulatorPath).find(mainPlaybookOf)

/** Takes a tree's folder, or a playbook in it. */
export function summariseTree(path: string): TreeSummary {
  const kind = diskFiles.kind(path)
  if (!kind) throw new InputError('There is no such folder or file.')
  const playbook = kind === 'directory' ? mainPlaybookOf(path) : path
  if (!playbook) throw new InputError('This folder has no playbooks/deploy_cluster.yml. Choose the playbook itself.')
  const root = diskFiles.realPath(findRoot(diskFiles, playbook))
  const { release, ansibleVersion } = describeTree(new Loader(diskFiles), root)
  return { root, playbook, release, ansibleVersion }
}
