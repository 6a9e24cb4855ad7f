import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../../simulator/base/errors'
import { diskFiles, toSimulatorPath } from '../disk-files'
import { pathWord } from '../runs/control-host'
import type { HostSettings } from '../runs/settings'
import { dataFolder, makePrivateFolder } from '../store'
import type { Terminal } from '../terminals'
import { unpack } from './archive'
import { Ssh } from './ssh'

/** Copies the control host's playbooks to a new folder on this machine, to predict with no network. */
export async function fetchTree(settings: HostSettings, terminal: Terminal): Promise<string> {
  const ssh = new Ssh(settings)
  if (!(await ssh.connect(terminal))) throw new InputError(`Could not log in to ${settings.destination}.`)
  terminal.say(`Fetching ${settings.tree} from ${settings.destination}`)
  const archive = await ssh.ask(`cd ${pathWord(settings.tree)} && tar -czf - --exclude=.git .`)
  const name = settings.destination.replace(/.*@/, '').replace(/[^\w.-]/g, '_')
  const folder = mkdtempSync(join(makePrivateFolder(join(dataFolder(), 'trees')), `${name}-`))
  const [file, root] = [join(folder, 'tree.tar.gz'), join(folder, 'tree')]
  try {
    writeFileSync(file, archive)
    mkdirSync(root)
    for (const link of await unpack(file, root)) terminal.say(`Left out ${link}, a link that leads out of the tree.`)
    if (!diskFiles.kind(join(root, 'roles')) && !diskFiles.kind(join(root, 'ansible.cfg'))) {
      throw new InputError(`${settings.tree} has neither roles nor ansible.cfg, so it is not a playbook tree.`)
    }
    rmSync(file)
    return toSimulatorPath(root)
  } catch (error) {
    rmSync(folder, { recursive: true, force: true })
    throw error
  }
}
