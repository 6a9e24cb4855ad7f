type Groups = ReadonlyMap<string, { readonly hosts: Iterable<string>; readonly children: Iterable<string> }>

/** The group and all below it, level by level, which is the order that Ansible takes their hosts in. */
export function descendants(group: string, groups: Groups): string[] {
  const found = new Set([group])
  for (const name of found) for (const child of groups.get(name)?.children ?? []) found.add(child)
  return [...found]
}

/** The hosts of a group and of its descendants, in Ansible's order. */
export const hostsOfGroup = (group: string, groups: Groups): string[] => [
  ...new Set(descendants(group, groups).flatMap((name) => [...(groups.get(name)?.hosts ?? [])])),
]
