import type { ParseArgsConfig, parseArgs } from 'node:util'
import { InputError } from '../../../simulator/base/errors'
import { isInside } from '../../../simulator/base/paths'
import { findRoot } from '../../../simulator/predict/root'
import { diskFiles, toSimulatorPath } from '../../service/disk-files'
import { closeSimulators, withSimulator } from '../../service/prediction/simulators'
import { closeConnections } from '../../service/remote/ssh'
import type { Overrides, PlanStep } from '../../service/runs'
import { importRuns } from '../../service/runs/import-runs'
import { asExtraVars } from '../../service/runs/overrides'
import { checkedHost, runSettings } from '../../service/runs/settings'
import { summariseTree } from '../../service/setup/trees'
import { readPasswordFile } from '../../service/vault/password-files'
import { ensureWorkspace, listWorkspaces, requestFor, updateWorkspace, type Workspace } from '../../service/workspaces'
import { plural } from '../../../simulator/base/text'
import { UsageError } from '../command'
import { askForPasswords, passwordFiles, VAULT_OPTIONS, VAULT_USAGE } from '../vault-passwords'

/** What `run`, `resume` and `status` share. */
export const WORKSPACE_OPTIONS = {
  inventory: { type: 'string', short: 'i', multiple: true },
  workspace: { type: 'string', short: 'w' },
  import: { type: 'string', multiple: true },
  ...VAULT_OPTIONS,
  here: { type: 'boolean' },
  ssh: { type: 'string' },
  'ssh-port': { type: 'string' },
  'ssh-config': { type: 'string' },
  'remote-tree': { type: 'string' },
  'remote-folder': { type: 'string' },
  'ansible-folder': { type: 'string' },
} as const satisfies ParseArgsConfig['options']

export const WORKSPACE_USAGE = `The workspace is the window's own: that of the playbook's tree and the inventory, made if there is none.
  -i, --inventory PATH        may be repeated
  -w, --workspace NAME        by its name or id, in place of PLAYBOOK and -i
  --import FILE               first take in a log, a recording, or an exported script's archive
  ${VAULT_USAGE}

Where Ansible runs. The workspace remembers these:
  --here                      on this machine (the default)
  --ssh [USER@]HOST           on a control host; also --ssh-port N and --ssh-config FILE
  --remote-tree PATH          the playbooks there (default: /usr/share/ansible/openshift-ansible)
  --remote-folder PATH        Phasecast's files there (default: ~/.phasecast)
  --ansible-folder PATH       the folder of ansible-playbook, where it is not on the PATH`

export type WorkspaceArgs = ReturnType<typeof parseArgs<{ options: typeof WORKSPACE_OPTIONS; allowPositionals: true }>>

export function named(name: string): Workspace {
  const { workspaces } = listWorkspaces()
  const found = workspaces.filter((workspace) => workspace.id === name || workspace.name === name)
  if (found.length === 1) return found[0]!
  const problem = found.length === 0 ? 'There is no workspace' : 'More than one workspace is named'
  throw new InputError(`${problem} "${name}". "phasecast status" lists them, with their ids.`)
}

function installOf(root: string): string | undefined {
  try {
    return summariseTree(root).playbook
  } catch {
    return undefined
  }
}

function ofPaths(playbook: string, inventories: string[]): Promise<Workspace> {
  const missing = [playbook, ...inventories].find((path) => !diskFiles.kind(path))
  if (missing) throw new InputError(`There is no file ${missing}.`)
  const root = findRoot(diskFiles, playbook)
  // A first call for prerequisites.yml or an uninstall must not make that the install.
  const main = isInside(`${root}/playbooks`, playbook) ? installOf(root) : undefined
  return ensureWorkspace({ root, playbook: main ?? playbook, inventories })
}

async function withControlHost(workspace: Workspace, values: WorkspaceArgs['values']): Promise<Workspace> {
  if (values.here && values.ssh) throw new UsageError('give --here or --ssh, not both')
  const given = Object.entries({
    destination: values.ssh,
    port: values['ssh-port'] && Number(values['ssh-port']),
    sshConfig: values['ssh-config'] && toSimulatorPath(values['ssh-config']),
    tree: values['remote-tree'],
    folder: values['remote-folder'],
    ansibleFolder: values['ansible-folder'],
  }).filter(([, value]) => value !== undefined)
  if (given.length > 0) {
    await runSettings(workspace.id).update((data) => {
      const host = checkedHost({ ...data.host, ...Object.fromEntries(given) })
      if (JSON.stringify(host) !== JSON.stringify(data.host)) Object.assign(data, { host, ansibleVersion: undefined })
    })
  }
  if (!values.here && !values.ssh) return workspace
  return updateWorkspace(workspace.id, (changed) => (changed.controlHost = values.ssh ? 'elsewhere' : 'here'))
}

export interface Opened {
  readonly workspace: Workspace
  readonly plan: readonly PlanStep[]
  /** The one that the command line names, where it does. */
  readonly playbook?: string
  readonly vaultPasswords: readonly string[]
}

/** The prediction does without a password that only a script, or only the control host, can give. */
async function passwordsFor(workspace: Workspace, values: WorkspaceArgs['values']): Promise<string[]> {
  const files = workspace.controlHost === 'here' ? passwordFiles(values) : []
  const stored = files.flatMap((file) => readPasswordFile(file) ?? [])
  return [...stored, ...(await askForPasswords(values, ', for the prediction'))]
}

/** Finds the workspace and works out its plan, and keeps its simulator up for as long as `use` takes. */
export async function withWorkspace<Result>(
  { values, positionals }: WorkspaceArgs,
  overrides: Overrides,
  use: (opened: Opened) => Promise<Result>,
): Promise<Result> {
  const [playbook, ...others] = positionals.map(toSimulatorPath)
  const inventories = values.inventory?.map(toSimulatorPath)
  if (others.length > 0) throw new UsageError('name one playbook')
  if (values.workspace !== undefined && inventories) throw new UsageError('give -i or --workspace, not both')
  const found =
    values.workspace !== undefined
      ? named(values.workspace)
      : playbook && inventories && (await ofPaths(playbook, inventories))
  if (!found) throw new UsageError('name a playbook and an inventory (-i), or a workspace (-w)')
  const workspace = await withControlHost(found, values)
  const vaultPasswords = await passwordsFor(workspace, values)
  try {
    return await withSimulator(workspace.id, async (simulator) => {
      const own = await requestFor(workspace)
      const passwords = [...vaultPasswords, ...(own.vaultPasswords ?? [])]
      const request = { ...own, extraVars: asExtraVars(overrides), vaultPasswords: passwords }
      await simulator.predict(request, { untrusted: workspace.untrusted })
      const plan = await simulator.query('plan', undefined)
      for (const file of values.import ?? []) {
        const adopted = await importRuns(workspace, plan, toSimulatorPath(file), passwords)
        console.error(`Imported ${plural(adopted.length, 'new run')} from ${file}.`)
      }
      return use({ workspace, plan, playbook, vaultPasswords })
    })
  } finally {
    await Promise.all([closeSimulators(), closeConnections()])
  }
}
