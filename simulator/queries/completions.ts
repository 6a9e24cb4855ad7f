import { examplesOf } from '../explain/examples'
import { isPrivateName, Vocabulary } from '../explain/vocabulary'
import type { Query } from './registry'

export interface Completions {
  /** `values` are those of the tree's example inventories, which also marks a variable as meant for users. */
  readonly variables: readonly { readonly name: string; readonly values?: readonly string[] }[]
  /** The inventory's, and those that the playbooks looked for. */
  readonly groups: readonly string[]
  readonly hosts: readonly string[]
}

declare module './registry' {
  interface Queries {
    completions: { params: undefined; result: Completions }
  }
}

export const query: Query<'completions'> = ({ files, root, inventory, whole }) => {
  const examples = examplesOf(files, root)
  const names = new Set([
    ...examples.keys(),
    ...[...new Vocabulary(files, root).variables].filter((name) => !isPrivateName(name)),
  ])
  return {
    variables: [...names].map((name) => ({ name, values: examples.get(name)?.values })),
    groups: [...new Set([...inventory.groups.keys(), ...whole.run.groupsAskedFor])],
    hosts: [...inventory.hosts.keys()],
  }
}
