import { lines, Options, pullImage, type Invocation, type Output } from '../../world'
import { openssl } from './certificates'
import type { Cluster } from './cluster'
import { ocCommand } from './oc-command'

/** What the installer asks of programs on its hosts. Any other use of them is left to the world. */
type ClusterProgram = (run: Invocation, cluster: Cluster) => Output | undefined

/** The health endpoints that the installer polls. */
function curl({ words }: Invocation): Output | undefined {
  if (words.some((word) => /\/healthz(\/ready)?$/.test(word))) return { stdout: 'ok' }
  return words.includes('%{response_code}') ? { stdout: '200' } : undefined
}

/** The version of etcd's package, on the host or in its container. */
const etcdVersion = ({ words }: Invocation): Output | undefined =>
  words.includes('--qf') && words.at(-1)?.startsWith('etcd') ? { stdout: '3.2.22' } : undefined

/** Containerized installs up to 3.9 run the image to learn its version. */
function docker(run: Invocation, cluster: Cluster): Output | undefined {
  const [verb, image = '', command] = new Options(run.words).operands
  if (verb !== 'run' || command !== 'version') return etcdVersion(run)
  const version = /:v(\d+\.\d+\.\d+)/.exec(image)?.[1] ?? cluster.version
  return pullImage(run.task, image) ? lines([`openshift v${version}`, 'kubernetes v1']) : undefined
}

const oc: ClusterProgram = (run, cluster) => ocCommand(cluster, run)
const succeeds = (): Output => ({})

const PROGRAMS = new Map<string, ClusterProgram>(
  Object.entries({
    ...{ oc, oadm: oc, openshift: oc, kubectl: oc },
    ...{ rpm: etcdVersion, runc: etcdVersion, 'master-exec': etcdVersion },
    curl,
    docker,
    openssl,
    'master-restart': succeeds,
  }),
)

export const clusterProgram = (name: string): ClusterProgram | undefined =>
  name.endsWith('-excluder') ? succeeds : PROGRAMS.get(name)
