import { on } from 'svelte/events'
import type { HostEdit } from '../../../electron/service/hosts/changes'
import type { HostRow } from '../../../simulator/queries/hosts'
import { api } from '../../app/api.svelte'
import { askText, choose } from '../../app/ask'
import { workspace } from '../../app/workspace.svelte'
import { editor } from '../../editor/editor.svelte'

/** Offered even while the inventory lacks them. */
const INSTALLER_GROUPS = ['masters', 'etcd', 'nodes', 'lb', 'nfs']

export const groupChoices = (groups: readonly string[]): string[] => [...new Set([...INSTALLER_GROUPS, ...groups])]

/** Changes the text in the editor, where it stays unsaved and can be undone. */
export async function editHosts(title: string, ...edits: HostEdit[]): Promise<void> {
  const { revision, overlay } = editor
  const textEdits = await api.hosts.edit({ workspace: workspace.id, overlay, edits })
  if (textEdits.length === 0) throw new Error('That comes from one of the host’s groups, so change it in the text.')
  await editor.apply({ title, edits: textEdits }, { show: false, revision })
}

/**
 * Attaches to a cell's control, anew with each prediction. What was typed gives way to `predicted` where the edit
 * is refused, and also where it is undone so soon that the predicted value never changes.
 */
export const editing =
  (predicted: string, edit: (typed: string) => Promise<void>) =>
  (control: HTMLInputElement | HTMLSelectElement): (() => void) => {
    if (document.activeElement !== control) control.value = predicted
    return on(control, 'change', () =>
      edit(control.value.trim()).catch((error) => {
        control.value = predicted
        throw error
      }),
    )
  }

export const setVariable = (
  host: string,
  name: string,
  value: string | Record<string, string> | undefined,
): Promise<void> =>
  value
    ? editHosts(`Set ${name} for ${host}`, { kind: 'set', host, name, value })
    : editHosts(`Unset ${name} for ${host}`, { kind: 'unset', host, name })

/** From `region=infra, zone=east`. */
export function setLabels(host: string, typed: string): Promise<void> {
  const pairs = (typed.match(/[^\s,]+/g) ?? []).map((label) => /^([^=]+)=(.*)$/.exec(label)?.slice(1))
  if (!pairs.every((pair) => pair !== undefined))
    return Promise.reject(new Error('Write labels as region=infra, zone=east.'))
  return setVariable(host, 'openshift_node_labels', pairs.length > 0 ? Object.fromEntries(pairs) : undefined)
}

export const chooseRoles = ({ name: host, groups }: HostRow, all: readonly string[]): Promise<void> =>
  choose(
    `Change the roles of ${host}`,
    groupChoices(all).map((group) => {
      const [kind, title] = groups.includes(group)
        ? (['leave', `Remove from ${group}`] as const)
        : (['join', `Add to ${group}`] as const)
      const detail = kind === 'leave' && groups.length === 1 ? 'its only group, so it leaves the inventory' : undefined
      return { title, detail, run: () => editHosts(`${title}: ${host}`, { kind, host, group }) }
    }),
  )

async function rename(host: string): Promise<void> {
  const to = (
    await askText({ title: `Rename ${host}`, action: 'Rename', field: { label: 'New name', value: host } })
  )?.trim()
  if (to && to !== host) await editHosts(`Rename ${host} to ${to}`, { kind: 'rename', host, to })
}

export const chooseAction = ({ name: host, span }: HostRow): Promise<void> =>
  choose(host, [
    ...(span ? [{ title: 'Show its line', run: () => editor.show(span.file, span.line) }] : []),
    { title: 'Rename…', run: () => rename(host) },
    { title: 'Remove from the inventory', run: () => editHosts(`Remove ${host}`, { kind: 'leave', host }) },
  ])
