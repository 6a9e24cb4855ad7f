import { pyRepr } from '../../values'
import { DNS_NAME, faultsIn, LIST, oneOf, QUANTITY, SHORT_NAME, type Fields } from './fields/checks'
import { mendedName } from './fields/refusals'
import type { Rule } from './rule'
import { blameValue } from './views/blame'
import { workloads } from './views/workloads'

const VOLUME_FIELDS: Fields = {
  'metadata.name': DNS_NAME,
  'spec.accessModes': LIST,
  'spec.accessModes.*': oneOf('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'),
  'spec.capacity.storage': QUANTITY,
  'spec.resources.requests.storage': QUANTITY,
}

const FIELDS_BY_KIND: Readonly<Record<string, Fields>> = {
  namespace: { 'metadata.name': SHORT_NAME },
  route: { 'spec.host': DNS_NAME },
  persistentvolume: VOLUME_FIELDS,
  persistentvolumeclaim: VOLUME_FIELDS,
}

const POD_FIELDS: Fields = { 'containers.*.resources.limits|requests.cpu|memory': QUANTITY }

export const objectRefused: Rule = function* (install) {
  const { cluster, phases } = install.simulated
  const examined = [
    ...Object.entries(FIELDS_BY_KIND).flatMap(([kind, fields]) =>
      cluster.objects.list(kind).map((object) => ({ object, faults: faultsIn(object.manifest, fields) })),
    ),
    ...install.view(workloads).map(({ object, pod }) => ({ object, faults: faultsIn(pod, POD_FIELDS) })),
  ]
  for (const { object, faults } of examined.sort((a, b) => a.object.step.index - b.object.step.index)) {
    for (const fault of faults) {
      const { path, value, wanted } = fault
      const culprits = blameValue(install, { value, about: `${object.name} ${object.kind} ${path}` })
      if (culprits.length === 0) continue
      yield {
        id: 'object-refused',
        subject: culprits[0]?.read.name ?? path,
        phase: phases.of(object.step),
        message: `The cluster would refuse the ${object.kind} ${object.name}: ${path} is ${pyRepr(value)}, and must be ${wanted}.`,
        seen: pyRepr(value),
        wanted,
        culprits,
        remedy: mendedName(install, fault, culprits[0]),
      }
    }
  }
}
