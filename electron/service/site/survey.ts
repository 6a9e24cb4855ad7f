import { mkdirSync } from 'node:fs'
import { InputError } from '../../../simulator/base/errors'
import { dirname, join } from '../../../simulator/base/paths'
import { decodeText, plural } from '../../../simulator/base/text'
import { importFacts, mergeTables, type Imported } from '../../../simulator/openshift/site'
import { shellQuote } from '../../../simulator/values/shell'
import template from '../../../survey/answers.json.j2?raw'
import module from '../../../survey/library/phasecast_survey.py?raw'
import playbook from '../../../survey/survey.yml?raw'
import { diskFiles } from '../disk-files'
import { inventoryWords, optionWords } from '../runs/command-line'
import type { ControlHost } from '../runs/control-host'
import { connected } from '../runs/follow'
import { runInTree } from '../runs/in-tree'
import { hasPretendHosts } from '../runs/probe'
import { runSettings, type RunOptions } from '../runs/settings'
import { snapshotInventory, type InventorySnapshot } from '../runs/snapshot'
import { controlHostOf } from '../runs/standing'
import { makePrivateFolder, writeAtomically } from '../store'
import type { Terminal } from '../terminals'
import type { Workspace } from '../workspaces'
import { changeOwnFacts, siteFolder } from './workspace-facts'

const FILES = { 'survey.yml': playbook, 'answers.json.j2': template, 'library/phasecast_survey.py': module }

/** For a control host that Phasecast cannot reach. */
export function exportSurvey(folder: string): void {
  mkdirSync(join(folder, 'library'), { recursive: true })
  for (const [name, text] of Object.entries(FILES)) writeAtomically(join(folder, name), text, 0o644)
}

export function refuseSurvey(workspace: Workspace): void {
  if (workspace.untrusted)
    throw new InputError('These playbooks came in a bundle. Trust them first, by starting a run.')
  if (hasPretendHosts(workspace))
    throw new InputError("The lab's hosts are pretend ones, so there is nothing to survey.")
}

/** The shell's own printf does the writing, so an inventory's secrets are on no command line. */
const writing = (path: string, text: string, isProgram = false): string =>
  [
    `mkdir -p ${shellQuote(dirname(path))}`,
    `printf %s ${shellQuote(text)} >${shellQuote(path)}`,
    ...(isProgram ? [`chmod 700 ${shellQuote(path)}`] : []),
  ].join('\n')

/** Puts the survey in the folder, with the inventory where the control host is elsewhere. Gives the words for `-i`. */
async function send(host: ControlHost, folder: string, snapshot: InventorySnapshot): Promise<string[]> {
  const copyOf = (name: string): string => `${folder}/inventory/${name}`
  const inventory = host.origin === 'here' ? [] : snapshot.files.filter(({ bytes }) => !bytes.includes(0))
  await host.ask(
    [
      'set -e; umask 077',
      ...Object.entries(FILES).map(([name, text]) => writing(`${folder}/${name}`, text)),
      ...inventory.map(({ path, copy, bytes }) =>
        writing(copyOf(copy), decodeText(bytes), diskFiles.isExecutable(path)),
      ),
    ].join('\n'),
  )
  return host.origin === 'here'
    ? inventoryWords(host, snapshot)
    : snapshot.sources.flatMap((source) => ['-i', shellQuote(copyOf(source))])
}

async function answersFrom(workspace: Workspace, terminal: Terminal, options: RunOptions): Promise<string> {
  const [host, settings] = [await connected(controlHostOf(workspace), terminal), runSettings(workspace.id).read()]
  const folder = (await host.ask('mktemp -d "${TMPDIR:-/tmp}/phasecast-survey.XXXXXX"')).trim()
  try {
    const inventory = await send(host, folder, snapshotInventory(workspace.inventories))
    const words = ['ansible-playbook', ...inventory, shellQuote(`${folder}/survey.yml`), ...optionWords(options)].join(
      ' ',
    )
    // The tree's ansible.cfg says how to log in. It also names a fact cache, which the install would then trust.
    await runInTree(host, settings, terminal, words, ['ANSIBLE_CACHE_PLUGIN=memory', 'ANSIBLE_RETRY_FILES_ENABLED=0'])
    return await host.ask(`cat ${shellQuote(`${folder}/survey.json`)} 2>/dev/null || true`)
  } finally {
    await host.ask(`rm -rf ${shellQuote(folder)}`)
  }
}

/** Runs the survey in the terminal, and adds its answers to the workspace's facts. */
export async function runSurvey(workspace: Workspace, terminal: Terminal, options: RunOptions): Promise<Imported> {
  refuseSurvey(workspace)
  const answers = await answersFrom(workspace, terminal, options)
  if (answers === '') throw new InputError('The survey ended before it wrote its answers. No facts have changed.')
  const path = `${makePrivateFolder(siteFolder(workspace.id))}/survey.json`
  writeAtomically(path, answers)
  const { table, notes } = importFacts(diskFiles, path)
  await changeOwnFacts(workspace.id, 'imported', (before) => mergeTables(before, table))
  const answered = Object.entries(table).filter(([host, facts]) => host !== 'localhost' && !facts.unreachable)
  terminal.say([`${plural(answered.length, 'host')} answered. Predictions now use the answers.`, ...notes].join('\n'))
  return { table, notes }
}
