import { Dialect } from '../../../simulator/base/dialect'
import { describeTree, treeText, type TreeDescription } from '../../../simulator/openshift/tree'
import { Loader } from '../../../simulator/yaml'
import { diskFiles } from '../disk-files'
import type { Workspace } from '../workspaces'
import { ansiblePath } from './command-line'
import type { ControlHost } from './control-host'
import { runSettings } from './settings'
import { thisMachine } from './this-machine'

export interface AnsibleStatus {
  /** `unasked` is a control host elsewhere that has not been reached yet. `simulated` needs no Ansible. */
  readonly state: 'ready' | 'missing' | 'unsupported' | 'unasked' | 'simulated'
  readonly version?: string
  /** What is wrong, and what to install. */
  readonly advice?: string
}

const FRESH_MILLISECONDS = 60_000
/** `ansible-playbook 2.9.13`, and from 2.11 `ansible-playbook [core 2.14.18]`. */
const VERSION = /^ansible-playbook\S* (?:\[core )?(\d+\.\d+(?:\.\d+)?)/m

export const treeOf = ({ root }: Workspace): TreeDescription => describeTree(new Loader(diskFiles, {}), root)

function compare(a: Dialect, b: Dialect): number {
  return a.major - b.major || a.minor - b.minor || a.patch - b.patch
}

/** The newest series that a tree works with. openshift-ansible names one in requirements.txt, and checks no upper bound. */
function newestFor(tree: TreeDescription): Dialect | undefined {
  const requirements = treeText(tree, 'requirements.txt')
  if (!/^ansible(-core)?\s*==/m.test(requirements) || !tree.ansibleVersion) return undefined
  // Release 3.7 pins 2.3, and shipped with 2.4.
  const pinned = new Dialect(tree.ansibleVersion)
  return pinned.since(2, 4) ? pinned : new Dialect('2.4')
}

function judgeAnsible(tree: TreeDescription, version: string | undefined, where: string): AnsibleStatus {
  const wanted = tree.ansibleVersion
  const pip = `pip install --user '${!wanted ? 'ansible-core' : new Dialect(wanted).since(2, 11) ? `ansible-core==${wanted}` : `ansible==${wanted}`}'`
  const install = `Install Ansible${wanted ? ` ${wanted}` : ''} from your package repository or with: ${pip}`
  if (!version) return { state: 'missing', advice: `There is no working ansible-playbook on ${where}. ${install}` }
  const [found, newest] = [new Dialect(version), newestFor(tree)]
  const unsupported = (why: string): AnsibleStatus => ({
    state: 'unsupported',
    version,
    advice: `Ansible ${version} on ${where} is ${why}. ${install}`,
  })
  if (tree.minimumAnsible && compare(found, new Dialect(tree.minimumAnsible)) < 0) {
    return unsupported(`too old for these playbooks, which need ${tree.minimumAnsible}`)
  }
  if (newest && found.since(newest.major, newest.minor + 1)) {
    return unsupported(`newer than these playbooks, which were made for ${newest.major}.${newest.minor}`)
  }
  return { state: 'ready', version }
}

const found = new Map<string, { readonly version: string; readonly at: number }>()

/** Asked from outside the tree, so that nothing of an untrusted one is read. A control host must be connected. */
export async function askAnsible(workspace: Workspace, host: ControlHost): Promise<AnsibleStatus> {
  const settings = runSettings(workspace.id)
  const script = ['cd /', ...ansiblePath(settings.read().host), 'ansible-playbook --version 2>&1 || true'].join('\n')
  const known = host.origin === 'here' ? found.get(script) : undefined
  const fresh = known && Date.now() - known.at < FRESH_MILLISECONDS
  const version = fresh ? known.version : VERSION.exec(await host.ask(script))?.[1]
  if (host.origin === 'ssh') await settings.update((data) => (data.ansibleVersion = version))
  else if (version && !fresh) found.set(script, { version, at: Date.now() })
  return judgeAnsible(treeOf(workspace), version, host.name)
}

/** As much as is known without reaching another machine. */
export async function ansibleStatus(workspace: Workspace): Promise<AnsibleStatus> {
  const { host, ansibleVersion } = runSettings(workspace.id).read()
  if (workspace.controlHost === 'elsewhere') {
    return ansibleVersion ? judgeAnsible(treeOf(workspace), ansibleVersion, host.destination) : { state: 'unasked' }
  }
  if (process.platform === 'win32') {
    return {
      state: 'missing',
      advice: 'Ansible does not run on Windows. Name a control host in the settings, or export a script.',
    }
  }
  return askAnsible(workspace, thisMachine(workspace))
}
