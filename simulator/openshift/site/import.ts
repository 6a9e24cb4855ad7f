import { InputError, LimitError } from '../../base/errors'
import type { Files } from '../../base/files'
import { basename, join } from '../../base/paths'
import { readText, SITE_KEYS } from '../../world/site'
import { plainData, printedResults } from './printed'
import { dig, isRecord, machineFacts, nameFacts, type Facts, type FactsTable } from './table'

export interface Imported {
  readonly table: FactsTable
  /** What was left out or is in doubt, in sentences. */
  readonly notes: readonly string[]
}

const SURVEY_VERSION = 1
const MAX_FILES = 20_000
const FORMATS =
  'the output of "ansible -m setup" or of openshift_facts.yml, a folder from --tree or of the fact cache, or a survey'

const text = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined)

/** What `openshift_facts` says of a host, as the facts that would make it say so again. */
function fromOpenShift(openshift: unknown): Facts {
  const [common, cloud] = [dig(openshift, 'common'), dig(openshift, 'provider', 'network')]
  const [hostname, address] = ['hostname', 'ip'].map((key) => text(dig(cloud, key)) ?? text(dig(common, key)))
  const publicOnes = ['public_ip', 'public_hostname'].flatMap((key) => {
    const value = text(dig(cloud, key))
    return value ? [[`cloud_${key}`, value] as const] : []
  })
  return {
    ...(hostname && nameFacts(hostname, text(dig(common, 'raw_hostname')))),
    ...(address && { ansible_default_ipv4: { address } }),
    ...Object.fromEntries(publicOnes),
  }
}

/** The facts in a module's result, in what `debug` shows of one, or in an entry of the fact cache. */
function factsIn(data: unknown): Facts {
  // ansible-core 2.19 wraps each entry of the cache.
  const payload = text(dig(data, '__payload__'))
  const wrappers = [['ansible_facts'], ['result', 'ansible_facts'], ['var', 'result', 'ansible_facts'], []]
  const facts = wrappers.map((keys) => dig(payload ? plainData(payload) : data, ...keys)).find(isRecord) ?? {}
  return { ...fromOpenShift(facts.openshift), ...machineFacts(facts) }
}

const isEmpty = (facts: Facts): boolean => Object.keys(facts).length === 0

const isFromSetup = (facts: Facts): boolean => 'ansible_system' in facts

const withSiteKeys = (facts: Facts): Facts => ({
  ...machineFacts(facts),
  ...Object.fromEntries(Object.entries(facts).filter(([name]) => SITE_KEYS.includes(name))),
})

function fromTable(hosts: Facts): Imported {
  const entries = Object.entries(hosts).map(
    ([host, facts]) => [host, withSiteKeys(isRecord(facts) ? facts : {})] as const,
  )
  return {
    table: Object.fromEntries(entries.filter(([, facts]) => !isEmpty(facts))),
    notes: entries.filter(([, facts]) => isEmpty(facts)).map(([host]) => `${host} gave no facts.`),
  }
}

function fromSurvey({ phasecast_survey: version, hosts }: Facts, path: string): Imported {
  if (version !== SURVEY_VERSION) throw new InputError(`${path} is a survey from a newer Phasecast.`)
  const { table, notes } = fromTable(isRecord(hosts) ? hosts : {})
  const { localhost: control, ...targets } = table
  // A control host that is also a target gets htpasswd from the install itself.
  const isTarget = Object.values(targets).some((facts) => facts.ansible_fqdn === control?.ansible_fqdn)
  if (isTarget && isRecord(control?.programs)) delete control.programs.htpasswd
  return { table, notes }
}

function fromOutput(content: string): Imported {
  const results = printedResults(content)
  const table = new Map<string, Facts>()
  for (const { host, status, result } of results) {
    const [facts, { unreachable: _, ...before }] = [factsIn(result), table.get(host) ?? {}]
    if (status === 'unreachable') table.set(host, { ...before, unreachable: true })
    // What setup says is first-hand, so openshift_facts only fills its gaps.
    else if (!isEmpty(facts))
      table.set(host, isFromSetup(before) && !isFromSetup(facts) ? { ...facts, ...before } : { ...before, ...facts })
  }
  const lost = results.filter(({ host, status, result }) => !table.has(host) && (status === 'failed' || !result))
  const hasOverrides = [...table.values()].some((facts) => 'ansible_fqdn' in facts && !isFromSetup(facts))
  return {
    table: Object.fromEntries(table),
    notes: [
      ...lost.map(
        ({ host, status }) => `${host} is left out: ${status === 'failed' ? 'it failed' : 'its answer is cut off'}.`,
      ),
      ...(/^\s+["}]/.test(content) && table.size > 0 ? ['The text begins inside an answer, which is left out.'] : []),
      ...(hasOverrides && content.includes('public_hostname')
        ? [
            "openshift_facts shows names and addresses after the inventory's overrides. They are taken as the hosts' own.",
          ]
        : []),
    ],
  }
}

function fromFile(files: Files, path: string): Imported {
  const content = readText(files, path, 'file')
  const printed = fromOutput(content)
  if (!isEmpty(printed.table) || printed.notes.length > 0) return printed
  const data = plainData(content)
  if (!isRecord(data)) return printed
  if ('phasecast_survey' in data) return fromSurvey(data, path)
  // --tree and the fact cache name each file after its host.
  const facts = data.unreachable === true ? { unreachable: true } : factsIn(data)
  if (!isEmpty(facts)) return { table: { [basename(path).replace(/\.(json|ya?ml|txt)$/, '')]: facts }, notes: [] }
  return Object.values(data).every(isRecord) ? fromTable(data) : printed
}

function fromFolder(files: Files, folder: string): Imported[] {
  const paths = files
    .list(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name))
  if (paths.length > MAX_FILES) throw new LimitError(`${folder} has more than 20,000 files.`)
  return paths
    .filter((path) => files.kind(path) === 'file')
    .map((path) => {
      try {
        const found = fromFile(files, path)
        return isEmpty(found.table) && found.notes.length === 0
          ? { table: {}, notes: [`${basename(path)} holds no facts.`] }
          : found
      } catch (error) {
        if (error instanceof InputError) return { table: {}, notes: [error.message] }
        throw error
      }
    })
}

/** The facts in a file or a folder, in any form in which Ansible leaves them. Throws InputError where it has none. */
export function importFacts(files: Files, path: string): Imported {
  const parts = files.kind(path) === 'directory' ? fromFolder(files, path) : [fromFile(files, path)]
  const table = Object.assign({}, ...parts.map((part) => part.table)) as FactsTable
  const notes = [...new Set(parts.flatMap((part) => part.notes))]
  if (isEmpty(table)) throw new InputError([`${path} holds no facts. Give ${FORMATS}.`, ...notes.slice(0, 3)].join(' '))
  return { table, notes }
}
