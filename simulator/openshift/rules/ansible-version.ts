import type { Dialect } from '../../base/dialect'
import { AnsibleError } from '../../base/errors'
import { join } from '../../base/paths'
import { treeText, VERSION_CHECKS, type TreeDescription } from '../tree'

/** Whether one dotted version is below another, where a missing part counts as 0. */
function isOlder(version: string, than: string): boolean {
  const [left = [], right = []] = [version, than].map((text) => text.split('.').map((part) => parseInt(part, 10) || 0))
  const differences = [0, 1, 2, 3].map((index) => (left[index] ?? 0) - (right[index] ?? 0))
  return (differences.find((difference) => difference !== 0) ?? 0) < 0
}

/** The error with which the tree's version callback ends Ansible, once the playbook has loaded. */
export function versionRefusal(tree: TreeDescription, { version }: Dialect): AnsibleError | undefined {
  const path = VERSION_CHECKS.find((candidate) => treeText(tree, candidate) !== '')
  const source = path ? treeText(tree, path) : ''
  const required = /^REQUIRED_VERSION = '([\d.]+)'/m.exec(source)
  if (!path || !required?.[1]) return undefined
  const [, oldest] = required
  const ceiling = /< parse_version\('([\d.]+)'\)/.exec(source)?.[1]
  // 3.7 compares the versions as text, so it takes 2.10 for older than 2.3. Ansible up to 2.4 gives four parts.
  const asReported = isOlder(version, '2.5') ? `${version}.0` : version
  const isTooOld = source.includes('parse_version') ? isOlder(version, oldest) : asReported < oldest
  if (!isTooOld && (ceiling === undefined || isOlder(version, ceiling))) return undefined
  const supported = `${oldest} or newer${ceiling ? ` but less than ${ceiling}` : ''}`
  const line = source.slice(0, required.index).split('\n').length
  return new AnsibleError(
    `FATAL: Current Ansible version (${version}) is not supported. Supported versions: ${supported}`,
    'SystemExit',
    { file: join(tree.root, path), line, column: 1 },
  )
}
