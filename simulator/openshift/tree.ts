import { join } from '../base/paths'
import { decodeText } from '../base/text'
import type { Loader } from '../yaml'

/** A playbook tree, with what it says of itself where openshift-ansible does. */
export interface TreeDescription {
  readonly root: string
  readonly loader: Loader
  /** Such as 3.11. */
  readonly release?: string
  /** The Ansible that it was tested with or, failing that, the oldest that it accepts. */
  readonly ansibleVersion?: string
  readonly minimumAnsible?: string
}

export const VERSION_CHECKS = ['roles/lib_utils/callback_plugins', 'callback_plugins'].map(
  (folder) => `${folder}/aa_version_requirement.py`,
)

/** The text of one of the tree's files, or none where it is absent. */
export function treeText({ root, loader }: TreeDescription, path: string): string {
  const bytes = loader.files.read(join(root, path))
  return bytes ? decodeText(bytes) : ''
}

export function describeTree(loader: Loader, root: string): TreeDescription {
  const find = (path: string, pattern: RegExp): string | undefined =>
    pattern.exec(treeText({ root, loader }, path))?.[1]
  const inSpec = (pattern: RegExp): string | undefined => find('openshift-ansible.spec', pattern)
  // The RPM installs neither the spec nor .tito, so there only the roles tell.
  const release =
    find('.tito/packages/openshift-ansible', /^(\d+\.\d+)/) ??
    inSpec(/^Version:\s*(\d+\.\d+)/m) ??
    find('roles/openshift_version/tasks/first_master.yml', /openshift_release: ["']?(\d+\.\d+)/) ??
    newestExamples(loader, root)
  const minimumAnsible =
    VERSION_CHECKS.map((path) => find(path, /^REQUIRED_VERSION = '(\d+\.\d+\.\d+)/m)).find(Boolean) ??
    inSpec(/^Requires:\s*ansible >= (\d+\.\d+(\.\d+)?)/m)
  const ansibleVersion = find('requirements.txt', /^ansible(?:-core)?\s*[=>]=\s*(2\.\d+(\.\d+)?)/m) ?? minimumAnsible
  return { root, loader, release, ansibleVersion, minimumAnsible }
}

function newestExamples({ files }: Loader, root: string): string | undefined {
  const minors = files
    .list(join(root, 'roles/openshift_examples/files/examples'))
    .flatMap((name) => /^v3\.(\d+)$/.exec(name)?.[1] ?? [])
  return minors.length > 0 ? `3.${Math.max(...minors.map(Number))}` : undefined
}

/** Whether the tree's release is known to be older than 3.`minor`. */
export const isBefore = ({ release }: TreeDescription, minor: number): boolean =>
  release !== undefined && Number(release.split('.')[1]) < minor
