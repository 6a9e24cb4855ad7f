import type { HostSettings } from '../../../electron/service/runs/settings'
import { api } from '../../app/api.svelte'

/** What a form holds, as the service wants it. ssh takes the path of its config as it stands, `~` and all. */
export async function settled(host: HostSettings): Promise<HostSettings> {
  return { ...host, sshConfig: host.sshConfig.trim() && (await api.disk.locate(host.sshConfig)).path }
}
