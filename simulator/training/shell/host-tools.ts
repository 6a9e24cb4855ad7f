import { at, textAt } from '../../openshift/cluster/manifest'
import { iterate, pyStr, truthy } from '../../values'
import { failure, lines, textOf, type Output } from '../../world'
import { table, type Login, type Tool } from './login'

const operands = (words: readonly string[]): string[] => words.filter((word) => !word.startsWith('-'))

function humanSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log(Math.max(1, bytes)) / Math.log(1024)))
  const amount = bytes / 1024 ** power
  return `${amount.toFixed(amount < 10 && power > 0 ? 1 : 0)}${'BKMGT'[power]}`
}

const ip: Tool = (login, words) => {
  if (!/^a(d|dd|ddr|ddress)?$/.test(operands(words)[0] ?? '')) return undefined
  const route = login.fact('ansible_default_ipv4')
  const device = textAt(route, 'interface') ?? 'eth0'
  const addresses = new Set([
    login.facts.address,
    ...iterate(login.fact('ansible_all_ipv4_addresses') ?? []).map(pyStr),
  ])
  return lines([
    '1: lo: <LOOPBACK,UP,LOWER_UP> mtu 65536 state UNKNOWN',
    '    inet 127.0.0.1/8 scope host lo',
    `2: ${device}: <BROADCAST,MULTICAST,UP,LOWER_UP> mtu ${textAt(route, 'mtu') ?? 1500} state UP`,
    ...[...addresses].map((address) => `    inet ${address} scope global ${device}`),
  ])
}

const df: Tool = (login, words) => {
  const human = words.some((word) => /^-\w*h/.test(word))
  const size = (bytes: number): string => (human ? humanSize(bytes) : String(Math.round(bytes / 1024)))
  const rows = iterate(login.fact('ansible_mounts') ?? []).map((mount) => {
    const [total, free] = [Number(textAt(mount, 'size_total')), Number(textAt(mount, 'size_available'))]
    const use = `${Math.ceil((100 * (total - free)) / total)}%`
    return [
      textAt(mount, 'device') ?? '-',
      size(total),
      size(total - free),
      size(free),
      use,
      textAt(mount, 'mount') ?? '',
    ]
  })
  return table([['Filesystem', human ? 'Size' : '1K-blocks', 'Used', 'Avail', 'Use%', 'Mounted on'], ...rows])
}

const free: Tool = (login, [unit = '-k']) => {
  const divisor = new Map([
    ['-k', 1 / 1024],
    ['-m', 1],
    ['-g', 1024],
  ]).get(unit)
  const amount = (fact: string): string => {
    const megabytes = Number(pyStr(login.fact(fact) ?? 0))
    return divisor ? String(Math.floor(megabytes / divisor)) : humanSize(megabytes * 1024 ** 2)
  }
  return table([
    ['', 'total'],
    ['Mem:', amount('ansible_memtotal_mb')],
    ['Swap:', amount('ansible_swaptotal_mb')],
  ])
}

/** The site's DNS knows the inventory's hosts, and any other name that its facts give an address. */
function addressOf(login: Login, name: string): string | undefined {
  if (name === 'localhost') return '127.0.0.1'
  const stated = at(login.simulation.site.statedFacts(name), 'resolves_to')
  if (stated !== undefined) return [stated].flat().filter(truthy).map(pyStr)[0]
  const host = login.findHost(name)
  return host && login.on(host).facts.address
}

const getent: Tool = (login, [database = '', name]) => {
  if (!/^(a?hosts|ahostsv4)$/.test(database) || name === undefined) return undefined
  const address = addressOf(login, name)
  return address ? lines([`${address.padEnd(15)} ${name}`]) : { rc: 2 }
}

function absent(login: Login, program: string, word: string): Output {
  const reason = login.isPretend ? 'No such file or directory' : 'The simulated install wrote no such file'
  return failure(`${program}: ${word}: ${reason}`)
}

const cat: Tool = (login, words, folder) => {
  const texts: string[] = []
  for (const word of operands(words)) {
    const found = login.disk.find(login.path(word, folder))
    if (found.kind === 'absent') return absent(login, 'cat', word)
    if (found.kind === 'directory') return failure(`cat: ${word}: Is a directory`)
    const text = textOf(login.contentOf(found, word))
    if (typeof text !== 'string') return failure(`cat: ${word}: The simulation does not know what this file holds`)
    texts.push(text)
  }
  return { stdout: texts.join('') }
}

const ls: Tool = (login, words, folder) => {
  const [word = '.'] = operands(words)
  const found = login.places(word, folder).map((place) => login.disk.find(place))
  if (found.every(({ kind }) => kind === 'absent')) return absent(login, 'ls', word)
  const entries = found.flatMap((place) => (place.kind === 'directory' ? place.entries() : []))
  const names = entries.map(([name, { kind }]) => (kind === 'directory' ? `${name}/` : name))
  return lines(found.some(({ kind }) => kind === 'file') ? [word] : [...new Set(names)].sort())
}

/** `inspect` is the world's own. */
const skopeo: Tool = ({ simulation: { site } }, words) => {
  const [verb, reference = ''] = operands(words)
  if (verb !== 'list-tags' || !site.images) return undefined
  const repository = reference.replace(/^docker:\/\//, '')
  const images = [...site.images.images].filter((image) => image.startsWith(`${repository}:`))
  if (images.length === 0) return failure(`Error listing tags of ${repository}: repository name not known to registry`)
  const Tags = images.map((image) => image.slice(repository.length + 1))
  return lines([JSON.stringify({ Repository: repository, Tags }, null, 4)])
}

/** A registry's list of its repositories. */
const curl: Tool = ({ simulation: { site } }, words) => {
  const registry = /([^/]+)\/v2\/_catalog$/.exec(operands(words).at(-1) ?? '')?.[1]
  if (!registry || !site.images) return undefined
  const held = [...site.images.images].filter((image) => image.startsWith(`${registry}/`))
  if (held.length === 0) return failure(`curl: (6) Could not resolve host: ${registry}`, 6)
  const repositories = new Set(held.map((image) => image.slice(registry.length + 1).replace(/[:@][^/]*$/, '')))
  return lines([JSON.stringify({ repositories: [...repositories].sort() }, null, 2)])
}

export const HOST_TOOLS: Readonly<Record<string, Tool>> = { ip, df, free, getent, cat, ls, skopeo, curl }
