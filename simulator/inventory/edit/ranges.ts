import { expandHosts, parseAddress } from '../addresses'

export const withPort = (host: string, port: number | undefined): string =>
  port ? `${host.includes('::') ? `[${host}]` : host}:${port}` : host

/** Patterns that list the same hosts in the same order, one of them `host` alone: `n[1:3]` gives `n1`, `n2`, `n3`. */
export function isolateHost(pattern: string, host: string): string[] {
  const { host: ranged, port } = parseAddress(pattern) ?? { host: pattern }
  return isolate(ranged, host).map((part) => withPort(part, port))
}

function isolate(pattern: string, host: string): string[] {
  const [, head = '', range, tail = ''] = /^([^[]*)\[([^\]]*)\](.*)$/.exec(pattern) ?? []
  if (range === undefined) return [pattern]
  const items = expandHosts(`[${range}]`).names
  const step = range.split(':')[2]
  const at = items.findIndex(
    (item) => host.startsWith(head + item) && expandHosts(head + item + tail).names.includes(host),
  )
  const rejoin = (part: readonly string[]): string[] =>
    part.length < 2
      ? part.map((item) => head + item + tail)
      : [`${head}[${part[0]}:${part.at(-1)}${step ? `:${step}` : ''}]${tail}`]
  return [...rejoin(items.slice(0, at)), ...isolate(head + items[at] + tail, host), ...rejoin(items.slice(at + 1))]
}
