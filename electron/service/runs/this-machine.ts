import { InputError } from '../../../simulator/base/errors'
import { shellQuote } from '../../../simulator/values/shell'
import { inPty } from '../terminals'
import type { Workspace } from '../workspaces'
import { capture } from './capture'
import { wrapperCall, type ControlHost } from './control-host'
import { attemptFolder } from './history'

export function thisMachine({ id, root, inventories }: Workspace): ControlHost {
  async function ask(script: string): Promise<string> {
    if (process.platform === 'win32') {
      throw new InputError('Ansible does not run on Windows. Name a control host that Phasecast can reach over SSH.')
    }
    const { code, stdout, stderr } = await capture({ program: '/bin/sh', args: [] }, `{\n${script}\n} </dev/null`)
    if (code !== 0) throw new InputError(stderr.trim() || `The shell ended with status ${code}.`)
    return stdout.toString()
  }
  return {
    origin: 'here',
    name: 'this machine',
    tree: shellQuote(root),
    // The user's own files and not their copies, so that paths from `inventory_dir` hold.
    inventories: () => inventories.map(shellQuote),
    attemptFolder: ({ number }) => shellQuote(attemptFolder(id, number)),
    connect: async () => true,
    ask,
    inTerminal: (script) => inPty({ program: '/bin/sh', args: ['-c', script], folder: '/' }),
    send: async () => undefined,
    refresh: async ({ folder }) =>
      (await ask(wrapperCall('state', shellQuote(folder)))).trim() === 'running' ? 'running' : 'over',
  }
}
