import { pyStr, type Value } from '../../values'
import { documentsOf } from '../../world'
import { labelsAt, listAt, textAt } from '../cluster/manifest'
import { selectorOf } from '../cluster/selectors'
import type { Install } from '../rules/views/install'
import { workloads, type Workload } from '../rules/views/workloads'
import type { ImageUse } from './use'

/**
 * What the cluster monitoring operator of 3.11 starts: the section and key of its config that name the image, the
 * image's name in the `-tags` argument, and the tag that is built into OKD's operator.
 */
const PARTS = [
  ['prometheusOperator', 'baseImage', 'prometheus-operator', 'v0.23.2'],
  ['prometheusOperator', 'prometheusConfigReloaderBaseImage', 'prometheus-config-reloader', 'v0.23.2'],
  ['prometheusOperator', 'configReloaderBaseImage', 'config-reloader', 'v0.0.1'],
  ['prometheusK8s', 'baseImage', 'prometheus', 'v2.3.2'],
  ['alertmanagerMain', 'baseImage', 'alertmanager', 'v0.15.2'],
  ['nodeExporter', 'baseImage', 'node-exporter', 'v0.16.0'],
  ['grafana', 'baseImage', 'grafana', '5.2.1'],
  ['kubeStateMetrics', 'baseImage', 'kube-state-metrics', 'v1.3.1'],
  ['kubeRbacProxy', 'baseImage', 'kube-rbac-proxy', 'v0.3.1'],
  ['auth', 'baseImage', 'oauth-proxy', 'v1.1.0'],
] as const

/** The proxies are sidecars, and go where these go. */
const PLACED_WITH = new Map([
  ['kubeRbacProxy', 'nodeExporter'],
  ['auth', 'prometheusK8s'],
])

function operatorImages({ simulated: { cluster } }: Install, { object: operator, containers }: Workload): ImageUse[] {
  const args = containers.flatMap((container) => listAt(container, 'args').map(pyStr))
  const argument = (prefix: string): string | undefined =>
    args.find((arg) => arg.startsWith(prefix))?.slice(prefix.length)
  const mapName = argument('-configmap=')
  const map = mapName === undefined ? undefined : cluster.objects.get('configmap', operator.namespace, mapName)
  const documents = documentsOf(textAt(map?.manifest, 'data', 'config.yaml') ?? '')
  if (!map || !Array.isArray(documents)) return []
  const config = documents[0] as Value
  return PARTS.flatMap(([section, key, name, builtIn]): ImageUse[] => {
    const repository = textAt(config, section, key)
    if (!repository) return []
    const [tag, placed] = [argument(`-tags=${name}=`), PLACED_WITH.get(section) ?? section]
    const { nodes } = cluster.nodes.select(
      selectorOf(labelsAt(config, placed, 'nodeSelector')),
      placed !== 'nodeExporter',
    )
    return [
      {
        reference: `${repository}:${tag ?? builtIn}`,
        tagFrom: tag === undefined ? 'operator' : undefined,
        need: 'install',
        what: `${name}, started by ${operator.name}`,
        step: operator.step,
        hosts: nodes.map(({ host }) => host),
        reads: [...map.reads, ...operator.reads],
      },
    ]
  })
}

/** The images that the monitoring operator is told to use. No manifest of the installer's holds their pods. */
export const monitoringImages = (install: Install): ImageUse[] =>
  install.view(workloads).flatMap((workload) => operatorImages(install, workload))
