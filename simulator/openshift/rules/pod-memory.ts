import { textAt } from '../cluster/manifest'
import type { Rule } from './rule'
import { realFact } from './views/addresses'
import { blameFact, blameValue } from './views/blame'
import { nodesFor, titleOf, workloads } from './views/workloads'

const MEMORY = 'ansible_memtotal_mb'
const MIB = 2 ** 20

function mebibytes(quantity: string): number {
  const [, number = '0', unit = '', binary] = /^([\d.]+)([kKMGT]?)(i)?$/.exec(quantity) ?? []
  const power = unit ? 'KMGT'.indexOf(unit.toUpperCase()) + 1 : 0
  return (Number(number) * (binary ? 1024 : 1000) ** power) / MIB
}

/** Judged only where the memory of every node that the pod could run on is known. */
export const podTooLarge: Rule = function* (install) {
  for (const workload of install.view(workloads)) {
    // A container with a limit and no request is taken to request its limit.
    const requests = workload.containers.flatMap(
      (container) =>
        textAt(container, 'resources', 'requests', 'memory') ??
        textAt(container, 'resources', 'limits', 'memory') ??
        [],
    )
    const needed = Math.round(requests.reduce((sum, quantity) => sum + mebibytes(quantity), 0))
    const nodes = needed > 0 ? nodesFor(install, workload) : []
    const [first] = nodes
    const isTooSmall = ({ host }: { host: string }): boolean => Number(textAt(realFact(install, host, MEMORY))) < needed
    if (!first || !nodes.every(isTooSmall)) continue
    const { name, reads } = workload.object
    yield {
      id: 'pod-too-large',
      subject: name,
      phase: workload.phase,
      message: `${titleOf(workload)} asks for ${needed} MiB of memory, more than any node has that it may run on.`,
      seen: `${textAt(realFact(install, first.host, MEMORY))} MiB on ${first.host}`,
      wanted: `more than ${needed} MiB`,
      culprits: [
        ...blameValue(install, { value: requests.slice(0, 1), about: `${name} memory`, reads, named: /memory/ }),
        blameFact(install, MEMORY, first.host),
      ],
    }
  }
}
