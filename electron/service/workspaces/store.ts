import { createHash, randomBytes } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { dataFolder, Document, StoreError, type Format } from '../store'
import { workspaceId, workspaceSchema, type NewWorkspace, type Workspace } from './workspace'

const FORMAT: Format<{ workspace?: Workspace }> = {
  version: 1,
  schema: z.object({ workspace: workspaceSchema.optional() }),
  empty: () => ({}),
}

const listeners = new Set<(workspace: Workspace) => void>()

/** Hears each change that this process makes. Gives the way to stop listening. */
export function onWorkspaceChange(listener: (workspace: Workspace) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

const workspacesFolder = (): string => join(dataFolder(), 'workspaces')

/** Private to the user. Each feature keeps its own files here. */
export const workspaceFolder = (id: string): string => toSimulatorPath(join(workspacesFolder(), workspaceId.parse(id)))

/** A feature's own document in a workspace's folder. */
export const workspaceDocument = <Data>(id: string, name: string, format: Format<Data>): Document<Data> =>
  new Document(join(workspaceFolder(id), `${name}.json`), format)

const documentOf = (id: string): Document<{ workspace?: Workspace }> => workspaceDocument(id, 'workspace', FORMAT)

function present(id: string, workspace: Workspace | undefined): Workspace {
  if (!workspace) throw new StoreError(`There is no workspace ${id}.`)
  return workspace
}

export const getWorkspace = (id: string): Workspace => present(id, documentOf(id).read().workspace)

/** The most recently opened first, and why any others cannot be read. */
export function listWorkspaces(): { workspaces: Workspace[]; unreadable: string[] } {
  const workspaces: Workspace[] = []
  const unreadable: string[] = []
  for (const id of diskFiles.list(workspacesFolder()).filter((name) => workspaceId.safeParse(name).success)) {
    try {
      const { workspace } = documentOf(id).read()
      if (workspace) workspaces.push(workspace)
    } catch (error) {
      unreadable.push((error as Error).message)
    }
  }
  return { workspaces: workspaces.sort((a, b) => b.openedAt.localeCompare(a.openedAt)), unreadable }
}

/** For a feature that must fill the workspace's folder before it calls `createWorkspace`. */
export const newWorkspaceId = (): string => randomBytes(6).toString('hex')

/** Where the id is taken, gives that workspace as it is. */
export function createWorkspace(settings: NewWorkspace, id = newWorkspaceId()): Promise<Workspace> {
  const [inventory = ''] = settings.inventories
  const made = workspaceSchema.parse({
    name: `${basename(dirname(inventory))}/${basename(inventory)}`,
    origin: 'site',
    controlHost: 'here',
    recordings: [],
    facts: [],
    silenced: {},
    fixedOnHost: [],
    ...settings,
    id,
    openedAt: new Date().toISOString(),
  })
  return documentOf(id).update((data) => (data.workspace ??= made))
}

const installKey = ({ root, inventories }: Pick<Workspace, 'root' | 'inventories'>): string =>
  JSON.stringify([root, ...inventories].map((path) => diskFiles.realPath(toSimulatorPath(path))))

/** The workspace of this tree and these inventories, whichever playbook it names. */
export function findWorkspace(install: Pick<Workspace, 'root' | 'inventories'>): Workspace | undefined {
  return listWorkspaces().workspaces.find((workspace) => installKey(workspace) === installKey(install))
}

/**
 * Finds it or makes it. The id follows from the paths, so two processes that start at once share one workspace,
 * and one whose settings were damaged gets its history back.
 */
export async function ensureWorkspace(settings: NewWorkspace): Promise<Workspace> {
  const found = findWorkspace(settings)
  if (found) return found
  const key = installKey(settings)
  const made = await createWorkspace(settings, createHash('sha256').update(key).digest('hex').slice(0, 12))
  // The workspace under that id may since have been pointed at other files.
  return installKey(made) === key ? made : createWorkspace(settings)
}

/** `change` alters the workspace in place. */
export async function updateWorkspace(id: string, change: (workspace: Workspace) => void): Promise<Workspace> {
  if (!existsSync(workspaceFolder(id))) present(id, undefined)
  const changed = await documentOf(id).update(({ workspace }) => {
    change(present(id, workspace))
    return workspaceSchema.parse(workspace)
  })
  listeners.forEach((listener) => listener(changed))
  return changed
}

/** With all that features keep in its folder. The user's own files are not there. */
export const removeWorkspace = (id: string): void => rmSync(workspaceFolder(id), { recursive: true, force: true })
