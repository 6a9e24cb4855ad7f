import { textOf, walk, type Disk, type ModelWorld } from '../world'

/** The folder that stands for the host's `/`. The lab installer keeps each host in a folder of the host's name. */
export function rootOf(disk: Disk, host: string): string {
  const top = disk.find('/')
  const paths = top.kind === 'directory' ? [...walk(top)].map(([path]) => `/${path}`) : []
  return paths.find((path) => path.endsWith(`/${host}/etc`))?.slice(0, -'/etc'.length) ?? ''
}

/** The text of each file that simulated runs wrote on a host, by its path there. Unknown content is left out. */
export function installedOn(world: ModelWorld, host: string): Map<string, string> {
  const { disk } = world.machine(host)
  const root = disk.find(rootOf(disk, host) || '/')
  const files = new Map<string, string>()
  for (const [path, entry] of root.kind === 'directory' ? walk(root) : []) {
    const text = entry.kind === 'file' && entry.origin && textOf(entry.content)
    if (typeof text === 'string') files.set(`/${path}`, text)
  }
  return files
}
