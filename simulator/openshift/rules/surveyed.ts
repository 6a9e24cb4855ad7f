import { groupBy } from '../../base/group-by'
import { isDict, pyStr, type Value } from '../../values'
import { evidence } from '../../world'
import { at } from '../cluster/manifest'
import { imageUses, packageUses, parseImage, phaseAt, Registries } from '../packing'
import { listed, type Observation, type Rule } from './rule'
import { textsOf } from './views/addresses'
import { blameFact, blameIfSet, blameVariable } from './views/blame'
import type { Install } from './views/install'

/** What a survey or the mirror's list of packages found, where no task of the simulation trips over it. */

const statedOf = (install: Install, host: string, key: string): Value | undefined =>
  install.simulated.site.statement(host, key)?.definition?.value

const hostsWhere = (install: Install, key: string, test: (stated: Value) => boolean): string[] =>
  install.hosts.filter((host) => test(statedOf(install, host, key) ?? null))

function* registry(install: Install): Generator<Observation> {
  if (hostsWhere(install, 'registries', isDict).length === 0) return
  const registries = new Registries(install)
  const byRegistry = groupBy(install.view(imageUses), ({ reference }) => {
    const name = parseImage(reference)
    return name ? registries.qualified(name).registry : ''
  })
  for (const [name, uses] of byRegistry) {
    const pulling = new Set(uses.flatMap(({ hosts }) => hosts))
    const failing = (answer: string): string[] =>
      hostsWhere(install, 'registries', (all) => at(all, name, answer) === false).filter((host) => pulling.has(host))
    const isInsecure = ['openshift_docker_insecure_registries', 'openshift_docker_options'].some((variable) =>
      install.text(variable)?.includes(name),
    )
    const hasProxy = blameIfSet(install, ['openshift_http_proxy', 'openshift_https_proxy']).length > 0
    const faults = [
      [hasProxy ? [] : failing('reachable'), 'does not answer', 'oreg_url'],
      [isInsecure ? [] : failing('trusted'), 'has no trusted certificate', 'openshift_docker_insecure_registries'],
      [install.definition('oreg_auth_user') ? failing('login') : [], 'refuses the login', 'oreg_auth_password'],
    ] as const
    for (const [hosts, fault, variable] of faults) {
      if (hosts[0] === undefined) continue
      yield {
        id: 'registry-unusable',
        subject: `${name} ${fault}`,
        phase: phaseAt(install, uses[0].step),
        message: `The registry ${name} ${fault}, as the survey found on ${listed(hosts)}.`,
        seen: `${name} ${fault}`,
        wanted: 'a registry that answers, with a trusted certificate, and takes the login',
        mild: variable.includes('insecure') && install.definition('openshift_additional_ca') !== undefined,
        culprits: [blameFact(install, 'registries', hosts[0]), blameVariable(install, variable)],
      }
    }
  }
}

function* repositories(install: Install): Generator<Observation> {
  const deadIn = (all: Value | undefined): string[] =>
    [...(isDict(all) ? all : [])].flatMap(([name, answers]) => (answers === false ? pyStr(name) : []))
  const hosts = hostsWhere(install, 'repositories', (all) => deadIn(all).length > 0)
  const use = hosts[0] && install.view(packageUses).find((one) => hosts.some((host) => one.hosts.includes(host)))
  if (!hosts[0] || !use) return
  const names = listed(hosts.flatMap((host) => deadIn(statedOf(install, host, 'repositories'))))
  yield {
    id: 'repository-unreachable',
    subject: 'repositories',
    phase: phaseAt(install, use.step),
    message: `The repository ${names} does not answer on ${listed(hosts)}, and yum stops at one that does not.`,
    seen: `no metadata from ${names}`,
    wanted: 'an answer from each enabled repository',
    mild: blameIfSet(install, ['rhsub_user', 'rhsub_ak', 'openshift_additional_repos']).length > 0,
    culprits: [blameFact(install, 'repositories', hosts[0])],
  }
}

function* clusterNames(install: Install): Generator<Observation> {
  const [api, apps] = ['openshift_master_cluster_hostname', 'openshift_master_default_subdomain']
  for (const [variable, name] of [
    [api, install.text(api)],
    [apps, `phasecast.${install.text(apps)}`],
  ] as const) {
    const isUnresolved = (answer: Value | undefined): boolean => answer !== undefined && textsOf(answer).length === 0
    const hosts = hostsWhere(install, 'dns', (all) => isUnresolved(at(all, name ?? '')))
    if (hosts[0] === undefined) continue
    yield {
      id: 'cluster-name-unresolved',
      subject: variable,
      phase: variable === api ? install.phase('master') : null,
      message: `${variable === api ? name : `The wildcard *.${install.text(apps)}`} does not resolve on ${listed(hosts)}.`,
      seen: 'no address',
      wanted: variable === api ? "the address of the masters' load balancer" : 'the address of the routers',
      mild: variable === apps,
      culprits: [blameVariable(install, variable), blameFact(install, 'dns', hosts[0])],
    }
  }
}

function* packages(install: Install): Generator<Observation> {
  const lacking = install.simulated.site.packages ? install.view(packageUses).filter((use) => use.lacking) : []
  const [first] = lacking
  if (!first) return
  const requests = lacking.map(({ request }) => request)
  yield {
    id: 'package-missing',
    subject: 'packages',
    phase: phaseAt(install, first.step),
    message: `The site's list of packages lacks ${listed(requests)}.`,
    seen: `no ${listed(requests, 20)}`,
    wanted: 'every package that the install asks for',
    culprits: [{ kind: 'site', read: evidence('packages', first.request) }],
  }
}

export const surveyed: Rule = (install) =>
  [registry, repositories, clusterNames, packages].flatMap((check) => [...check(install)])
