import { installedOn } from '../training/host-files'
import type { Query } from './registry'

/** Each file's text, by host and then by path. */
export type Installed = Record<string, Record<string, string>>

declare module './registry' {
  interface Queries {
    installed: { params: undefined; result: Installed }
  }
}

/** What the simulated runs have left on the hosts. */
export const query: Query<'installed'> = ({ inventory, world, masker }) =>
  Object.fromEntries(
    [...inventory.hosts.keys()].map((host) => [
      host,
      Object.fromEntries([...installedOn(world, host)].map(([path, text]) => [path, masker.text(text)])),
    ]),
  )
