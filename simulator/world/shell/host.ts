import { iterate, pyStr, truthy, type Value } from '../../values'
import { isAddress } from '../fresh-host'
import { isInstalled } from '../modules/packages'
import { changeService } from '../modules/services'
import { stated } from '../stated'
import type { HostTask } from '../task'
import { Options } from './options'
import { failure, lines, type Invocation, type Output, type Program } from './program'

/** The answer is as good as the fact that it repeats. */
function fact(task: HostTask, name: string): string {
  const statement = task.world.options.site.statement(task.call.target, name)
  task.restOn([statement])
  if (task.facts.invented.includes(name)) task.guess()
  return iterate([task.facts.values.get(name) ?? ''].flat())
    .map(pyStr)
    .join(' ')
}

function firstAddress(answer: Value): string | undefined {
  const [address = null] = [answer].flat()
  return truthy(address) ? pyStr(address) : undefined
}

/** The address that a name has, as the task's host sees it. Undefined where it is stated not to resolve. */
export function resolveName(task: HostTask, name: string): string | undefined {
  if (isAddress(name)) return name
  if (/^localhost(\.localdomain)?$/.test(name)) return '127.0.0.1'
  const answer = stated(task, 'dns', name)
  if (answer !== undefined) return firstAddress(answer)
  const { site } = task.world.options
  const owner = task.world.knownFacts.has(name) || site.statedFacts(name).has('resolves_to') ? name : task.call.target
  const statement = site.statement(owner, 'resolves_to')
  if (statement?.definition) {
    task.restOn([statement])
    task.computed()
    return firstAddress(statement.definition.value)
  }
  const facts = task.world.knownFacts.get(owner) ?? task.facts
  if (facts.invented.includes('ansible_default_ipv4')) task.guess()
  task.assumption = "Each host's name resolves to the host's own address."
  return facts.address
}

function getent({ task, words: [database = '', name] }: Invocation): Output | undefined {
  if (name === undefined || !/^(a?hosts|ahostsv4)$/.test(database)) return undefined
  const address = resolveName(task, name)
  if (address === undefined) return { rc: 2 }
  const column = address.padEnd(15)
  return lines(database === 'hosts' ? [`${column} ${name}`] : [`${column} STREAM ${name}`, `${column} DGRAM`])
}

const HOSTNAME_FACTS = new Map([
  ['', 'ansible_nodename'],
  ['-f', 'ansible_fqdn'],
  ['--fqdn', 'ansible_fqdn'],
  ['-s', 'ansible_hostname'],
  ['-d', 'ansible_domain'],
  ['-i', 'ansible_all_ipv4_addresses'],
  ['-I', 'ansible_all_ipv4_addresses'],
])

const UNAME_FACTS = new Map([
  ['', 'ansible_system'],
  ['-s', 'ansible_system'],
  ['-r', 'ansible_kernel'],
  ['-m', 'ansible_machine'],
  ['-n', 'ansible_nodename'],
])

const printFact =
  (names: ReadonlyMap<string, string>): Program =>
  ({ task, words }) => {
    const name = names.get(words.join(' '))
    return name === undefined ? undefined : lines([fact(task, name)])
  }

function systemctl({ task, words }: Invocation): Output | undefined {
  const options = new Options(words, /^(-p|--property)$/)
  const [verb = '', ...units] = options.operands.map((word) => word.replace(/\.service$/, ''))
  const service = task.machine.services.get(units[0] ?? '')
  stated(task, 'services', units[0] ?? '')
  const activity = service?.running ? 'active' : 'inactive'
  if (verb === 'is-active') return { ...lines([activity]), rc: service?.running ? 0 : 3 }
  if (verb === 'is-enabled')
    return { ...lines([service?.enabled ? 'enabled' : 'disabled']), rc: service?.enabled ? 0 : 1 }
  if (verb === 'show') {
    const property = options.value('-p', '--property') ?? ''
    const properties = [`ActiveState=${activity}`, `LoadState=${service ? 'loaded' : 'not-found'}`]
    return lines(properties.filter((line) => line.startsWith(property)))
  }
  if (/^(re)?start$|^stop$/.test(verb))
    for (const unit of units) changeService(task, unit, { running: verb !== 'stop' })
  else if (/^(en|dis)able$/.test(verb))
    for (const unit of units) changeService(task, unit, { enabled: verb === 'enable' })
  else if (!/^(daemon-reload|reload|reset-failed)$/.test(verb)) return undefined
  return {}
}

/** Only whether packages are installed: their versions are not modelled. */
function rpm({ task, words: [option, ...names] }: Invocation): Output | undefined {
  if (option !== '-q' || names.some((name) => name.startsWith('-'))) return undefined
  // The model knows only part of what a real host has installed.
  task.guess()
  const report = names.map((name) => (isInstalled(task, name) ? name : `package ${name} is not installed`))
  return { ...lines(report), rc: names.filter((name) => !isInstalled(task, name)).length }
}

function getsebool({ task, words }: Invocation): Output {
  return lines(words.map((name) => `${name} --> ${task.machine.settings.get(name) ?? 'off'}`))
}

function setsebool({ task, words }: Invocation): Output {
  const [name = '', value = 'on'] = new Options(words).operands.flatMap((word) => word.split('='))
  task.machine.settings.set(name, /^(on|1|true)$/.test(value) ? 'on' : 'off')
  return {}
}

/** Only the free space of one volume group. Unless stated, it is taken to be ample. */
function vgs({ task, words }: Invocation): Output | undefined {
  const name = words.includes('vg_free') ? /^vg_name=(.+)/.exec(words.at(-1) ?? '')?.[1] : undefined
  if (name === undefined) return undefined
  const free = stated(task, 'volume_groups', name, (room) => parseFloat(pyStr(room)) > 0)
  if (free === undefined) task.guess(`The volume group ${name} has room.`)
  return lines([`  ${pyStr(free ?? '100.00g')}`])
}

function which({ task, words: [name = ''] }: Invocation): Output | undefined {
  const isThere = stated(task, 'programs', name)
  return isThere === undefined ? undefined : truthy(isThere) ? lines([`/usr/bin/${name}`]) : { rc: 1 }
}

/** Only `python -c 'import NAME'`, where it is stated whether that works. */
function python({ task, words }: Invocation): Output | undefined {
  const name = /^-c import (\w+)$/.exec(words.join(' '))?.[1]
  const isThere = name === undefined ? undefined : stated(task, 'python_modules', name)
  return isThere === undefined ? undefined : truthy(isThere) ? {} : failure(`ImportError: No module named ${name}`)
}

/** These succeed, print nothing, and change nothing that the model keeps. */
const SILENT = `true : set sleep sync chmod chown chgrp chcon restorecon semanage modprobe swapoff exportfs
  update-ca-trust mpathconf`.split(/\s+/)

export const HOST_PROGRAMS: Readonly<Record<string, Program>> = {
  ...Object.fromEntries(SILENT.map((name): [string, Program] => [name, () => ({})])),
  false: () => ({ rc: 1 }),
  getent,
  vgs,
  which,
  python,
  hostname: printFact(HOSTNAME_FACTS),
  uname: printFact(UNAME_FACTS),
  whoami: printFact(new Map([['', 'ansible_user_id']])),
  nproc: printFact(new Map([['', 'ansible_processor_vcpus']])),
  id: ({ words: [option = ''] }) => (/^-[ug]$/.test(option) ? lines(['0']) : undefined),
  pwd: ({ folder }) => lines([folder]),
  getenforce: () => lines(['Enforcing']),
  systemctl,
  rpm,
  getsebool,
  setsebool,
}
