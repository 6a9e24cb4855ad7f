import { didYouMean } from '../../base/text'
import { pyStr } from '../../values'
import { NODE_KEYS } from './fields/node'
import type { Rule } from './rule'
import { blameValue } from './views/blame'
import { nodeConfigs } from './views/configs'

/** An edit of a node group makes whatever key it is given, and the node passes over one that it does not know. */
export const ignoredNodeKey: Rule = function* (install) {
  for (const { document, host, nodeGroup, phase } of install.view(nodeConfigs)) {
    for (const key of [...document.keys()].map(pyStr).filter((one) => !NODE_KEYS.includes(one))) {
      const culprits = blameValue(install, { value: key, about: `node groups ${key}`, host })
      const meant = didYouMean(key, NODE_KEYS)
      if (culprits.length === 0) continue
      yield {
        id: 'node-config-key-ignored',
        subject: key,
        phase,
        message: `The configuration of ${nodeGroup ?? host} has a key ${key}, which a node ignores.${meant ? ` Did you mean ${meant}?` : ''}`,
        seen: key,
        wanted: meant ?? 'a key of node-config.yaml, such as kubeletArguments',
        culprits,
      }
    }
  }
}
