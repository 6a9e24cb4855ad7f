import { AnsibleError } from '../../base/errors'
import { parseJson, Unknown, type Dict } from '../../values'
import { textOf } from '../content'
import { globPattern } from '../disk'
import type { ModuleResult } from '../model'
import type { HostTask } from '../task'

export function setup(task: HostTask): ModuleResult {
  const { values, invented, recorded } = task.facts
  const facts: Dict = new Map([['ansible_local', localFacts(task)], ...values])
  const filters = task.args.texts('filter').map(globPattern)
  const isWanted = (name: string): boolean => filters.some((filter) => filter.test(name) || filter.test(name.slice(8)))
  if (filters.length > 0) for (const name of facts.keys()) if (!isWanted(String(name))) facts.delete(name)
  task.invented = invented
  if (recorded) task.source = 'recorded'
  else if (!task.call.local)
    task.assumption = 'Where no fact is stated or recorded, a host is a fresh, healthy RHEL 7 server.'
  return { changed: false, ansible_facts: facts }
}

/** The JSON files in facts.d. */
function localFacts(task: HostTask): Dict {
  const folder = task.disk.find(task.path(task.args.text('fact_path') ?? '/etc/ansible/facts.d'))
  const facts: Dict = new Map()
  for (const [name, entry] of folder.kind === 'directory' ? folder.entries() : []) {
    if (entry.kind !== 'file' || !name.endsWith('.fact')) continue
    const text = textOf(entry.content)
    try {
      facts.set(name.slice(0, -'.fact'.length), typeof text === 'string' ? parseJson(text) : text)
    } catch (error) {
      if (!(error instanceof AnsibleError)) throw error
      facts.set(name.slice(0, -'.fact'.length), new Unknown(`the local facts of ${name}`))
    }
  }
  return facts
}
