import { homedir, userInfo } from 'node:os'
import { dirname } from 'node:path'
import { z } from 'zod'
import { call, defineFeature, type Client } from '../api'
import { diskFiles } from '../disk-files'
import { getWorkspace, workspaceId } from '../workspaces'
import { inPty } from './pty'
import { closeAllTabs, closeTab, listTabs, onTabsChange, openTab, terminalOf, type TabInfo } from './tabs'
import type { Output, Viewer } from './terminal'

const id = z.uuid()
const extent = z.number().int().min(2).max(1000)

const userShell = (): string =>
  process.platform === 'win32' ? 'powershell.exe' : process.env.SHELL || userInfo().shell || '/bin/sh'

function openShell(workspace: string): TabInfo {
  const beside = dirname(getWorkspace(workspace).inventories[0]!)
  const folder = diskFiles.kind(beside) ? beside : homedir()
  return openTab({ workspace, title: 'Shell', kind: 'shell' }, async (tab) => {
    if ((await tab.terminal.run(inPty({ program: userShell(), args: [], folder }))) === 0) closeTab(tab.id)
  })
}

export const feature = defineFeature('terminals', (service) => {
  service.onStop(
    onTabsChange((workspace) => service.emit('terminals.changed', { workspace, tabs: listTabs(workspace) })),
  )
  service.onStop(closeAllTabs)

  const viewers = new WeakMap<Client, Map<string, Viewer>>()
  function viewersOf(client: Client): Map<string, Viewer> {
    if (!viewers.has(client)) {
      viewers.set(client, new Map())
      client.onClose(() => viewersOf(client).forEach((viewer) => viewer.detach()))
    }
    return viewers.get(client)!
  }

  return {
    list: call(workspaceId, listTabs),
    openShell: call(workspaceId, openShell),
    close: call(id, closeTab),
    attach: call(z.object({ id, since: z.number() }), ({ id, since }, client) => {
      const terminal = terminalOf(id)
      const replayed = terminal.length
      const show = (output: Output): void =>
        client.emit('terminals.output', { id, ...output, replay: output.end <= replayed })
      viewersOf(client).get(id)?.detach()
      viewersOf(client).set(id, terminal.attach(show, since))
    }),
    detach: call(id, (id, client) => viewersOf(client).get(id)?.detach()),
    acknowledge: call(z.object({ id, end: z.number() }), ({ id, end }, client) =>
      viewersOf(client).get(id)?.acknowledge(end),
    ),
    write: call(z.object({ id, data: z.string() }), ({ id, data }) => terminalOf(id).write(data)),
    resize: call(z.object({ id, columns: extent, rows: extent }), ({ id, ...size }) => terminalOf(id).resize(size)),
  }
})

declare module '../api' {
  interface Features {
    terminals: typeof feature
  }
  interface Events {
    'terminals.changed': { readonly workspace: string; readonly tabs: readonly TabInfo[] }
    'terminals.output': Output & { readonly id: string; readonly replay: boolean }
  }
}
