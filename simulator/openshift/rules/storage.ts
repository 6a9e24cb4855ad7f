import { didYouMean } from '../../base/text'
import { at, textAt } from '../cluster/manifest'
import { listed, type Observation, type Rule } from './rule'
import { blameIfSet, blameSetting, blameValue, blameVariable, changing } from './views/blame'
import type { Install } from './views/install'

const KINDS = ['nfs', 'glusterfs', 'object', 'openstack', 'hostpath', 'dynamic', 'vsphere', 'azure', 'azure_blob']

/** The installer compares the kind with each that it knows, and does nothing where none is equal. */
function* unknownKinds(install: Install): Generator<Observation> {
  for (const setting of install.settings.filter(({ name }) => /^openshift_\w+_storage_kind$/.test(name))) {
    const { name } = setting
    const kind = install.text(name)
    if (!kind || KINDS.includes(kind) || /^(none|emptydir)$/i.test(kind)) continue
    const meant =
      kind === 's3'
        ? 'object'
        : (didYouMean(kind, KINDS) ?? KINDS.find((one) => [...one].sort().join() === [...kind].sort().join()))
    const culprit = blameSetting(setting)
    yield {
      id: 'storage-kind-unknown',
      subject: name,
      phase: null,
      message: `The installer knows no storage of the kind "${kind}", and sets up none.`,
      seen: kind,
      wanted: `one of ${KINDS.join(', ')}`,
      culprits: [culprit],
      remedy: meant ? changing(culprit, `Write ${meant}`, meant) : undefined,
    }
  }
}

/** With no volume and no storage class at all, no claim can be bound. */
function* unboundClaims(install: Install): Generator<Observation> {
  const { cluster, phases, isPartial } = install.simulated
  const { objects } = cluster
  const monitoring = objects.get('configmap', 'openshift-monitoring', 'cluster-monitoring-config')
  const isClaiming = textAt(monitoring?.manifest, 'data', 'config.yaml')?.includes('volumeClaimTemplate')
  const claims = [...objects.list('persistentvolumeclaim'), ...(monitoring && isClaiming ? [monitoring] : [])]
  const [first] = claims.sort((a, b) => a.step.index - b.step.index)
  if (!first || isPartial || !cluster.isInstalled) return
  const hasSupply = ['persistentvolume', 'storageclass'].some((kind) => objects.list(kind).length > 0)
  if (hasSupply || install.definition('openshift_cloudprovider_kind') || install.phase('glusterfs')) return
  const asking = install.settings
    .map(({ name }) => name)
    .filter(
      (name) =>
        /storage_(enabled|kind|type)$|pvc_dynamic$/.test(name) &&
        /^(true|yes|dynamic|pvc?)$/i.test(install.text(name) ?? ''),
    )
  const size = at(first.manifest, 'spec', 'resources', 'requests', 'storage') ?? null
  const names = listed(
    claims.map(({ namespace, name }) => (name === monitoring?.name ? 'the monitoring stack' : `${namespace}/${name}`)),
  )
  yield {
    id: 'claim-without-volume',
    subject: 'claims',
    phase: phases.of(first.step),
    message: `Storage is claimed for ${names}, and the install makes no volume and no storage class.`,
    seen: 'claims, and nothing to bind them to',
    wanted: 'a persistent volume or a storage class',
    mild: asking.length === 0,
    culprits: [
      ...blameIfSet(install, asking),
      ...blameValue(install, { value: size, about: `${first.name} pvc volume size`, named: /size$/ }),
      blameVariable(install, 'openshift_cloudprovider_kind'),
    ],
  }
}

export const storage: Rule = (install) => [...unknownKinds(install), ...unboundClaims(install)]
