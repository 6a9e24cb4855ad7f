import { z } from 'zod'
import { call, defineFeature } from '../api'
import { askAnsible } from '../runs/ansible'
import { connected } from '../runs/follow'
import { planSchema } from '../runs/phase-state'
import { checkedHost, hostSchema, runSettings } from '../runs/settings'
import { controlHostOf } from '../runs/standing'
import { openTab } from '../terminals'
import { absolutePath, getWorkspace, workspaceId } from '../workspaces'
import { exportScript } from './carried-script'
import { fetchTree } from './fetch-tree'
import { closeConnections } from './ssh'

export const feature = defineFeature('remote', (service) => {
  service.onStop(closeConnections)
  const announce = (workspace: string): void => {
    service.emit('remote.changed', { workspace })
    service.emit('prediction.outdated', { workspace })
  }
  return {
    settings: call(workspaceId.optional(), (id) => (id ? runSettings(id).read().host : hostSchema.parse({}))),
    setSettings: call(z.object({ workspace: workspaceId, host: z.looseObject({}) }), async ({ workspace, host }) => {
      await runSettings(workspace).update((data) =>
        Object.assign(data, { host: checkedHost(host), ansibleVersion: undefined }),
      )
      announce(workspace)
    }),

    check: call(workspaceId, (id) =>
      openTab({ workspace: id, title: 'Control host', kind: 'check' }, async ({ terminal }) => {
        const workspace = getWorkspace(id)
        const host = await connected(controlHostOf(workspace), terminal)
        const { advice, version } = await askAnsible(workspace, host)
        terminal.say(advice ?? `Ansible ${version} on ${host.name} suits these playbooks.`)
        announce(id)
      }),
    ),

    /** Needs no workspace, since a tree must come before one can be made. */
    fetchTree: call(z.looseObject({}), (host, client) => {
      const settings = checkedHost(host)
      return openTab({ workspace: '', title: 'Fetching the playbooks', kind: 'fetch' }, async ({ id, terminal }) => {
        let root: string | undefined
        try {
          root = await fetchTree(settings, terminal)
        } finally {
          client.emit('remote.fetched', { tab: id, root })
        }
      })
    }),

    exportScript: call(
      z.object({ workspace: workspaceId, plan: planSchema, path: absolutePath }),
      ({ workspace, plan, path }) => exportScript(getWorkspace(workspace), plan, path),
    ),
  }
})

declare module '../api' {
  interface Features {
    remote: typeof feature
  }
  interface Events {
    'remote.changed': { readonly workspace: string }
    /** With no root where it failed. The terminal says why. */
    'remote.fetched': { readonly tab: string; readonly root?: string }
  }
}
