import { pyStr } from '../../values'
import type { Install } from '../rules/views/install'
import { treeText } from '../tree'
import { isPublicRegistry, parseImage, type ImageName } from './reference'
import { isEnterprise } from './use'

const TREE_DEFAULTS = 'roles/openshift_facts/defaults/main.yml'
const RED_HAT_NAMESPACE = /^(openshift3|rhel7|rhscl|rhgs3|ubi\d+)$/
const COMMUNITY_NAMESPACE = /^(library|openshift|centos|cockpit|gluster|heketi|grafana|contiv|nuage)$/
const QUAY_NAMESPACE = /^(coreos|calico|external_storage|k8scsi)$/

/** Where an install's images are published, and where it looks for them. */
export class Registries {
  /** The site's own, where the inventory names one. */
  readonly mirror?: string
  /** The first that the runtime searches for an image that names none. */
  private readonly searched: string
  private readonly redHat: string
  private readonly okd: string
  private readonly enterprise: boolean
  /** The folder of the mirror that holds OpenShift's own images, whatever the site calls it. */
  private readonly ownFolder?: string

  constructor(install: Install) {
    const defaults = treeText(install.simulated.tree, TREE_DEFAULTS)
    this.redHat = /([\w.]+)\/openshift3\/ose-\$\{/.exec(defaults)?.[1] ?? 'registry.access.redhat.com'
    this.okd = /([\w.]+)\/openshift\/origin-\$\{/.exec(defaults)?.[1] ?? 'docker.io'
    this.enterprise = isEnterprise(install)
    const added = [install.value('openshift_docker_additional_registries') ?? []].flat()
    const [first] = added.flatMap((registries) => pyStr(registries).match(/[\w.:-]+/g) ?? [])
    this.searched = first ?? (this.enterprise ? this.redHat : 'docker.io')
    const format = parseImage(
      (install.text('oreg_url') ?? install.text('oreg_url_master') ?? '').replace(/\$\{\w+\}/g, 'x'),
    )
    this.mirror = [format?.registry, this.searched].find((registry) => registry && !isPublicRegistry(registry))
    this.ownFolder = format && folderOf(format)
  }

  /** With the registry that is asked for it. */
  qualified(name: ImageName): ImageName & { readonly registry: string } {
    return { ...name, registry: name.registry ?? this.searched }
  }

  /** Where the image is published. For one in a mirror that follows from its name, since no inventory says. */
  sourceOf(name: ImageName): ImageName {
    const asked = this.qualified(name)
    if (isPublicRegistry(asked.registry)) return asked
    const [last = '', namespace = 'library'] = name.repository.split('/').reverse()
    const from = (registry: string, folder: string): ImageName => ({
      ...name,
      registry,
      repository: `${folder}/${last}`,
    })
    if (last === 'etcd') return this.enterprise ? from(this.redHat, 'rhel7') : from('quay.io', 'coreos')
    if (/^ose(-|$)/.test(last) || (this.enterprise && folderOf(name) === this.ownFolder)) {
      return from(this.redHat, 'openshift3')
    }
    if (/^origin(-|$)/.test(last) && namespace !== 'ansibleplaybookbundle') return from(this.okd, 'openshift')
    if (QUAY_NAMESPACE.test(namespace)) return from('quay.io', namespace)
    const isRedHats = this.enterprise ? !COMMUNITY_NAMESPACE.test(namespace) : RED_HAT_NAMESPACE.test(namespace)
    return from(isRedHats ? this.redHat : 'docker.io', namespace)
  }

  /** Its name in the mirror: the one that is asked for or, where that is a public one, the same path in the mirror. */
  inMirror(name: ImageName): ImageName | undefined {
    const asked = this.qualified(name)
    if (!isPublicRegistry(asked.registry)) return asked
    return this.mirror === undefined ? undefined : { ...name, registry: this.mirror }
  }
}

const folderOf = ({ repository }: ImageName): string => repository.replace(/\/?[^/]*$/, '')
