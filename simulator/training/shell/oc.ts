import { labelsAt, listAt, normalKind, textAt } from '../../openshift/cluster/manifest'
import type { Labels } from '../../openshift/cluster/selectors'
import { matchesSelector } from '../../openshift'
import { pyStr, type Value } from '../../values'
import { documentsOf, failure, Options, type Output } from '../../world'
import { installedOn } from '../host-files'
import { table, type Login, type Tool } from './login'

interface Node {
  readonly name: string
  readonly labels: Labels
}

const NO_RESOURCES = failure('No resources found.', 0)

/** The lab's cluster is no more than the manifests on its first master. */
function savedObjects({ simulation: { world, run } }: Login, kind: string): Value[] {
  const [master = ''] = run.membership.members('masters') ?? []
  return [...installedOn(world, master)]
    .flatMap(([path, text]) => (path.endsWith('.yaml') ? [documentsOf(text)].filter(Array.isArray).flat() : []))
    .flatMap((document: Value) => [document, ...listAt(document, 'items')])
    .filter((object) => textAt(object, 'kind') === kind)
}

function nodesOf(login: Login): Node[] {
  if (!login.isPretend) return login.simulation.cluster.nodes.all()
  return savedObjects(login, 'Node').map((node) => ({
    name: textAt(node, 'metadata', 'name') ?? '',
    labels: labelsAt(node, 'metadata', 'labels'),
  }))
}

function getNodes(login: Login, options: Options): Output {
  const selector = options.value('-l', '--selector') ?? ''
  const nodes = nodesOf(login).filter(({ labels }) => matchesSelector(selector, labels))
  const rows = nodes.map(({ name, labels }) => {
    const roles = [...labels.keys()].flatMap((key) => /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1] ?? [])
    return [name, 'Ready', roles.sort().join(',') || '<none>', [...labels].map((pair) => pair.join('=')).join(',')]
  })
  const columns = options.has('--show-labels') ? 4 : 3
  const all = [['NAME', 'STATUS', 'ROLES', 'LABELS'], ...rows.sort()]
  return rows.length > 0 ? table(all.map((row) => row.slice(0, columns))) : NO_RESOURCES
}

function getPods(login: Login): Output {
  const rows = savedObjects(login, 'DeploymentConfig').flatMap((config) =>
    listAt(config, 'status', 'nodes').map((node, index) => [
      textAt(config, 'metadata', 'namespace') ?? '',
      `${textAt(config, 'metadata', 'name')}-${index + 1}`,
      'Running',
      pyStr(node),
    ]),
  )
  return rows.length > 0 ? table([['NAMESPACE', 'NAME', 'STATUS', 'NODE'], ...rows]) : NO_RESOURCES
}

export const oc: Tool = (login, words) => {
  const { cluster, run } = login.simulation
  const [master = login.host] = run.membership.members('masters') ?? []
  const onMaster = login.on(master)
  if (!cluster.isInstalled && !onMaster.disk.exists(onMaster.path('/etc/origin/master/master-config.yaml'))) {
    return failure(`The connection to the server ${master}:8443 was refused - did you specify the right host or port?`)
  }
  const options = new Options(words, /^(-l|--selector|-n|--namespace|-o|--output)$/)
  const [verb, kind = ''] = options.operands
  if (verb !== 'get' || (options.value('-o', '--output') ?? 'wide') !== 'wide') return undefined
  if (normalKind(kind) === 'node') return getNodes(onMaster, options)
  return normalKind(kind) === 'pod' && onMaster.isPretend ? getPods(onMaster) : undefined
}
