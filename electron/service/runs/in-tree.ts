import type { Terminal } from '../terminals'
import { enterTree } from './command-line'
import type { ControlHost } from './control-host'
import privatePlaces from './private-places.sh?raw'
import type { RunSettings } from './settings'

/** Runs a command of Ansible's that is no attempt, under the tree's ansible.cfg. Gives its exit status. */
export async function runInTree(
  host: ControlHost,
  settings: RunSettings,
  terminal: Terminal,
  words: string,
  exports: readonly string[] = [],
): Promise<number> {
  const before = [...enterTree(host.tree, settings), ...exports.map((setting) => `export ${setting}`)].join(' && ')
  const notes = await host.ask(`${privatePlaces}\n${before} && make_private_places`)
  terminal.say(`${notes}$ ${words}`)
  return terminal.run(host.inTerminal(`${before} && exec ${words}`))
}
