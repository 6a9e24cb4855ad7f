import { didYouMean } from '../../base/text'
import { pyStr, type Dict } from '../../values'
import { listAt } from '../cluster/manifest'
import { faultsIn, fieldsAt, type Fault } from './fields/checks'
import { KUBELET_ARGUMENTS, NODE_FIELDS } from './fields/node'
import { refusals } from './fields/refusals'
import type { Rule } from './rule'
import { blameIfSet } from './views/blame'
import { nodeConfigs } from './views/configs'

/** The kubelet refuses an argument that it does not have. */
function mistypedArguments(document: Dict): Fault[] {
  return fieldsAt(document, 'kubeletArguments.*').flatMap(({ path }) => {
    const name = path.replace('kubeletArguments.', '')
    const plain = name
      .replace(/^-+/, '')
      .replace(/_|(?<=[a-z])(?=[A-Z])/g, '-')
      .toLowerCase()
    const meant = KUBELET_ARGUMENTS.includes(plain) ? plain : didYouMean(plain, KUBELET_ARGUMENTS)
    if (!meant || meant === name) return []
    return [
      { path: `the argument's name in ${path}`, value: name, wanted: `one that the kubelet has, such as ${meant}` },
    ]
  })
}

function crossedThresholds(document: Dict): Fault[] {
  const [low, high] = ['low', 'high'].map((end) => listAt(document, 'kubeletArguments', `image-gc-${end}-threshold`)[0])
  if (low === undefined || high === undefined || !(Number(pyStr(low)) > Number(pyStr(high)))) return []
  return [{ path: 'kubeletArguments.image-gc-low-threshold', value: low, wanted: 'below image-gc-high-threshold' }]
}

export const nodeConfigRefused: Rule = (install) =>
  refusals(install, install.view(nodeConfigs), {
    id: 'node-config-refused',
    name: 'The node service',
    faultsIn: (document) => [
      ...faultsIn(document, NODE_FIELDS),
      ...mistypedArguments(document),
      ...crossedThresholds(document),
    ],
    blame: ({ path }, { host, nodeGroup }) =>
      path.includes('Arguments')
        ? blameIfSet(install, [nodeGroup ? 'openshift_node_groups' : 'openshift_node_kubelet_args'], host)
        : [],
  })
