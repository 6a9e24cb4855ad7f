import { shorten } from '../../../base/text'
import { pyRepr, type Dict } from '../../../values'
import type { Culprit, Observation, Remedy } from '../rule'
import { blameValue, changing } from '../views/blame'
import type { Config } from '../views/configs'
import type { Install } from '../views/install'
import { DNS_NAME, isDnsName, type Fault } from './checks'

/** A name that is wrong only by its capitals or by a wildcard or dot at its ends, mended in the variable that gave it. */
export function mendedName(install: Install, { wanted }: Fault, culprit: Culprit | undefined): Remedy | undefined {
  const written = culprit && wanted === DNS_NAME.wanted ? install.definition(culprit.read.name)?.value : undefined
  const name = typeof written === 'string' ? written.toLowerCase().replace(/^\*?\.|\.$/g, '') : ''
  return isDnsName(name) && name !== written ? changing(culprit, `Write ${name}`, name) : undefined
}

interface Daemon {
  readonly id: 'master-config-refused' | 'node-config-refused'
  readonly name: string
  readonly faultsIn: (document: Dict) => Fault[]
  readonly blame?: (fault: Fault, config: Config) => Culprit[]
}

/** One observation for each field that a daemon would refuse, however many hosts have it. */
export function* refusals(install: Install, configs: readonly Config[], daemon: Daemon): Generator<Observation> {
  const told = new Set<string>()
  for (const config of configs) {
    const { host, phase, document, error, nodeGroup } = config
    const place = nodeGroup ? `the node group ${nodeGroup}` : host
    const faults = error ? [{ path: 'the file', value: error.message, wanted: 'YAML' }] : daemon.faultsIn(document)
    for (const fault of faults) {
      const { path, value, wanted } = fault
      const seen = shorten(pyRepr(value), 160)
      const culprits = [...blameValue(install, { value, about: path, host }), ...(daemon.blame?.(fault, config) ?? [])]
      // One variable can fill several fields, and a list that is wrong has items that are wrong.
      const marks = [path, path.replace(/\.\d+$/, ''), `${culprits[0]?.read.name} ${culprits[0] ? wanted : path}`]
      const isTold = marks.some((mark) => told.has(mark))
      for (const mark of marks) told.add(mark)
      if (isTold) continue
      yield {
        id: daemon.id,
        subject: path,
        phase,
        message: `${daemon.name} of ${place} would not start: ${path} is ${seen}, and must be ${wanted}.`,
        seen,
        wanted,
        culprits,
        remedy: mendedName(install, fault, culprits[0]),
      }
    }
  }
}
