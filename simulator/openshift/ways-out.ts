import { join } from '../base/paths'
import type { Impact, StaleFile } from '../explain/impact'
import { pyStr } from '../values'
import { textOf, type FileEntry } from '../world'
import { certificateNames } from './cluster/certificates'
import type { TreeDescription } from './tree'

const REDEPLOY = ['playbooks/redeploy-certificates.yml', 'playbooks/byo/openshift-cluster/redeploy-certificates.yml']
const UNINSTALL = ['playbooks/adhoc/uninstall.yml']

/** Kubeconfigs are made with the certificates, and by the same commands. */
export const isCertificate = ({ path }: StaleFile): boolean =>
  /\.(crt|pem|key|kubeconfig)$|\/\.kube\/config$/.test(path)

/** A simulated certificate is shown by the names that it was made for. */
export function shownContent({ content }: FileEntry): string {
  const names = certificateNames(content)
  return names ? ['A certificate for:', ...[...names].sort()].join('\n') : pyStr(textOf(content))
}

/** The tree's playbooks that replace files which a second attempt leaves alone, the gentlest first. */
export function waysOut({ root, loader }: TreeDescription, stale: readonly StaleFile[]): Impact['waysOut'] {
  const offer = (title: string, names: string[]): Impact['waysOut'] =>
    names
      .filter((name) => loader.files.kind(join(root, name)))
      .slice(0, 1)
      .map((playbook) => ({ title, playbook }))
  if (stale.length === 0) return []
  return [
    ...(stale.some(isCertificate) ? offer('Redeploy the certificates', REDEPLOY) : []),
    ...offer('Uninstall and start again', UNINSTALL),
  ]
}
