import { parseArgs } from 'node:util'
import { plural, printable } from '../../../simulator/base/text'
import { answersIn, FIELDS, mergeTables, showFields, withFields } from '../../../simulator/openshift/site'
import type { FactsTable } from '../../../simulator/openshift/site'
import { toSimulatorPath } from '../../service/disk-files'
import { importFor, readFactsFile, writeFactsFile } from '../../service/site/facts-file'
import { UsageError, type Command } from '../command'
import { inventoryPath } from '../prediction'
import { table } from '../table'

const OUTPUT = { output: { type: 'string', short: 'o' } } as const
const INVENTORY = { inventory: { type: 'string', short: 'i', multiple: true } } as const

function describe(facts: FactsTable): string {
  const columns = ['hostname', 'ip', 'resolves_to', 'cpus', 'memory', 'disk'] as const
  const hosts = Object.entries(facts)
  const rows = hosts.map(([host, own]) => [host, ...columns.map((column) => showFields(own)[column] ?? '-')])
  const answers = hosts.flatMap(([host, own]) =>
    answersIn(own).map(({ text, bad }) => [host, `${bad ? '! ' : ''}${text}`]),
  )
  return printable([table([['host', ...columns], ...rows]), table(answers)].filter(Boolean).join('\n\n'))
}

/** Changes the facts file or, with none, prints what it would hold. */
function write(output: string | undefined, change: (before: FactsTable) => FactsTable): void {
  const path = output === undefined ? undefined : toSimulatorPath(output)
  const facts = change(path ? readFactsFile(path) : {})
  if (path === undefined) return console.log(JSON.stringify(facts, null, 2))
  writeFactsFile(path, facts)
  const whose = '*' in facts ? 'every host' : plural(Object.keys(facts).length, 'host')
  console.log(`${describe(facts)}\n\n${output} has facts of ${whose}. Give it to --facts.`)
}

function gather(args: string[]): { facts: FactsTable; output?: string } {
  const { values, positionals } = parseArgs({ args, options: { ...OUTPUT, ...INVENTORY }, allowPositionals: true })
  if (positionals.length === 0) throw new UsageError('name a file or a folder')
  const parts = positionals.map((path) => importFor((values.inventory ?? []).map(inventoryPath), toSimulatorPath(path)))
  for (const note of new Set(parts.flatMap(({ notes }) => notes))) console.error(printable(note))
  return { facts: parts.map((part) => part.table).reduce(mergeTables), output: values.output }
}

function importFiles(args: string[]): void {
  const { facts, output } = gather(args)
  write(output, (before) => mergeTables(before, facts))
}

function set(args: string[]): void {
  const { values, positionals } = parseArgs({ args, options: OUTPUT, allowPositionals: true })
  const [host, ...assignments] = positionals
  const pairs = assignments.map((assignment) => /^([^=]+)=(.*)$/.exec(assignment)?.slice(1))
  if (host === undefined || host.includes('=') || pairs.length === 0 || !pairs.every((pair) => pair !== undefined))
    throw new UsageError('name a host, or "*" for all, and then each fact as FIELD=VALUE')
  write(values.output, (before) => ({ ...before, [host]: withFields(before[host] ?? {}, Object.fromEntries(pairs)) }))
}

async function survey(args: string[]): Promise<void> {
  const answered = await (await import('../running/survey')).survey(args)
  if (!answered) return
  if (answered.output === undefined) console.log(describe(answered.facts))
  else write(answered.output, (before) => mergeTables(before, answered.facts))
}

const ACTIONS = new Map<string, (args: string[]) => void | Promise<void>>(
  Object.entries({
    import: importFiles,
    set,
    survey,
    show: (args: string[]) => console.log(describe(gather(args).facts)),
  }),
)

export const command: Command = {
  summary: "import, type in or survey the facts of a site's hosts, with no install",
  usage: `usage: phasecast facts import PATH... [-i INVENTORY] [-o FACTS]
       phasecast facts set HOST|'*' FIELD=VALUE... [-o FACTS]
       phasecast facts show PATH...
       phasecast facts survey PLAYBOOK -i INVENTORY [-o FACTS] [options]
       phasecast facts survey --export FOLDER

FACTS is a file for --facts. It is made or added to.

import  takes the output of "ansible -m setup" or of openshift_facts.yml, a folder from --tree or of the
        fact cache, or a survey's answers. With -i, hosts are filed under the inventory's names.
set     an empty value takes a field out. The fields, each with an example:
${table(Object.entries(FIELDS).map(([name, { example }]) => [`          ${name}`, example]))}
survey  runs a read-only playbook on the inventory's hosts, and keeps the answers in the workspace too. It takes
        the options of "phasecast run" that say how to log in and where Ansible runs. --export only writes it out.`,

  async run([action = '', ...args]) {
    const act = ACTIONS.get(action)
    if (!act) throw new UsageError(`choose one of ${[...ACTIONS.keys()].join(', ')}`)
    await act(args)
    return 0
  },
}
