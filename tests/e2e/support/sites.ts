import { join } from 'node:path'
import type { App } from './app'

export const SHOW_PORT = `
- name: Check the port
  hosts: all
  gather_facts: false
  tasks:
    - name: The port is not privileged
      assert: { that: port | int > 1024, msg: "port {{ port }} is privileged" }
`

/** Opens a small tree of the test's own, `site.yml` with the inventory `hosts`. Gives the inventory's path. */
export async function openSite(app: App, files: Record<string, string | Uint8Array>) {
  const playbook = app.write({ 'tree/site.yml': files['site.yml'] ?? SHOW_PORT, 'tree/ansible.cfg': '' })
  const own = Object.entries(files).filter(([path]) => path !== 'site.yml')
  app.write(Object.fromEntries(own.map(([path, content]) => [`my sité/${path}`, content])))
  const hosts = join(app.folder, 'my sité/hosts')
  await app.openInstall(playbook, hosts)
  return hosts
}
