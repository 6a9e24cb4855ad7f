import ipaddr from 'ipaddr.js'
import type { Step } from '../../engine'
import { documentsOf, textOf } from '../../world'
import { listAt, textAt } from '../cluster/manifest'
import type { Install } from '../rules/views/install'
import { parseImage } from './reference'
import type { Registries } from './registries'
import type { ImageUse } from './use'

export interface Contact {
  /** A URL, or a registry's name. */
  readonly address: string
  readonly why: string
  readonly step: Step
}

const hostOf = (address: string): string =>
  (/^(?:[a-z+]+:\/\/)?(?:[^/@]*@)?(\[[^\]]*\]|[^/:]*)/i.exec(address)?.[1] ?? '').replace(/[[\]]/g, '').toLowerCase()

const WHY_PULLED = {
  install: 'images are pulled from it',
  later: 'the running cluster pulls images from it',
  example: "the masters import the examples' image streams from it",
}

function taskContacts({ simulated: { world, run } }: Install): Contact[] {
  const asked = world.ledger
    .filter(({ kind }) => kind === 'url' || kind === 'repository')
    .map(({ name, kind, step }) => ({
      address: name,
      step,
      why: kind === 'url' ? `the task "${step.name}"` : 'a yum repository',
    }))
  const subscribed = run.steps
    .filter(({ action }) => action === 'redhat_subscription')
    .flatMap(({ results }) => results.filter(({ status }) => status === 'ok').slice(0, 1))
    .map(({ args, step }) => ({
      address: textAt(args, 'server_hostname') ?? 'subscription.rhsm.redhat.com',
      why: 'the hosts are registered with it',
      step,
    }))
  return [...asked, ...subscribed]
}

/** The enabled repositories in the files that the run wrote. */
function repositories({ simulated: { world }, typicalHosts }: Install): Contact[] {
  return typicalHosts.flatMap((host) => {
    const { disk } = world.machine(host)
    return disk.glob('/etc/yum.repos.d/*.repo').flatMap((path) => {
      const { content = '', origin } = disk.file(path) ?? {}
      const text = textOf(content)
      if (typeof text !== 'string' || !origin) return []
      return text
        .split(/^(?=\[)/m)
        .filter((section) => !/^enabled\s*=\s*(0|false|no)/im.test(section))
        .flatMap((section) => [
          ...section.matchAll(/^(?:baseurl|mirrorlist|metalink|gpgkey)\s*=\s*((?:ht|f)tps?:\S+)/gm),
        ])
        .map(([, address = '']) => ({ address, why: 'a yum repository', step: origin.step }))
    })
  })
}

function brokerCatalogues({ simulated: { cluster } }: Install): Contact[] {
  const map = cluster.objects.get('configmap', 'openshift-ansible-service-broker', 'broker-config')
  const documents = documentsOf(textAt(map?.manifest, 'data', 'broker-config') ?? '')
  if (!map || !Array.isArray(documents)) return []
  return listAt(documents[0], 'registry').flatMap((registry) => {
    const address = textAt(registry, 'type') === 'dockerhub' ? 'docker.io' : textAt(registry, 'url')
    return address ? [{ address, why: 'the Ansible service broker reads its catalogue from it', step: map.step }] : []
  })
}

/** The site is its hosts' domains, private addresses, the cluster's own names and the mirror. */
function siteTest(install: Install, mirror = ''): (host: string) => boolean {
  const clusterNames = ['cluster_hostname', 'cluster_public_hostname'].map(
    (name) => install.text(`openshift_master_${name}`) ?? '',
  )
  const names = new Set([...install.members('all'), ...clusterNames, mirror].map(hostOf))
  const domains = new Set(
    [...names].map((name) => name.replace(/^[^.]*/, '')).filter((domain) => /\..+\./.test(domain)),
  )
  return (host) => {
    if (names.has(host)) return true
    if (ipaddr.isValid(host)) return ipaddr.parse(host).range() !== 'unicast'
    return /^[^.]*$|\.(svc|local|localdomain|internal)$/.test(host) || [...domains].some((end) => host.endsWith(end))
  }
}

/** Each address outside the site that the install would contact, in the order of the run. */
export function outsideContacts(install: Install, images: readonly ImageUse[], registries: Registries): Contact[] {
  const pulls = images.flatMap(({ reference, need, step }) => {
    const name = parseImage(reference)
    return name ? [{ address: registries.qualified(name).registry, why: WHY_PULLED[need], step }] : []
  })
  const isInside = siteTest(install, registries.mirror)
  return [...pulls, ...taskContacts(install), ...repositories(install), ...brokerCatalogues(install)]
    .map((contact) => ({ ...contact, address: contact.address.replace(/\/\/[^/]*@/, '//') }))
    .filter(({ address }) => !isInside(hostOf(address)))
    .sort((a, b) => a.step.index - b.step.index)
}
