import type { Dialect } from '../../base/dialect'
import { equals, type Value } from '../../values'
import { explainZeros, PASTED_LINE, type Source } from '../../yaml'
import { expandHosts } from '../addresses'
import { pastedCharacters } from '../misread-pasted'
import { place, setAgain, type Slip } from '../misread-text'
import type { Misreading } from '../model'
import { findMissingColons } from './headers'
import { pairsOf, removePair, type HostLine, type IniLine, type Pair } from './lines'
import { misreadValue } from './misread-values'
import { readValue } from './values'
import { findWrapped, WRAPPED_TITLE } from './wrapped'

/** What Ansible accepts in an INI inventory and reads otherwise than was meant. */
export function findIniMisreadings(source: Source, lines: readonly IniLine[], dialect: Dialect): Misreading[] {
  const found: Misreading[] = []
  const colonless = findMissingColons(source, lines)
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!
    if (colonless.has(index)) {
      found.push(place(colonless.get(index)!, source, line))
      while (lines[index + 1]?.group === line.group) index++
      continue
    }
    const wrapped = line.kind === 'variable' ? findWrapped(source, lines, index) : undefined
    if (line.kind === 'variable' && wrapped) {
      const message =
        'This value is wrapped over several lines. Ansible keeps the first as text, and takes the next for another variable.'
      found.push(
        place(
          { id: 'wrapped-value', message, title: WRAPPED_TITLE, edits: wrapped.edits },
          source,
          line,
          line.pair.name,
        ),
      )
      index = wrapped.last
      continue
    }
    const slip = line.kind === 'host' ? misreadHost(source, line, lines[index - 1]) : misreadGroup(source, line)
    if (slip) found.push(place(slip, source, line))
    for (const pair of slip ? [] : pairsOf(line)) {
      const slip = misreadPair(source, line, pair, readValue(pair.literal, dialect))
      if (slip) found.push(place(slip, source, pair, /\w+/.exec(pair.name)?.[0]))
    }
  }
  const sorted = [...found, ...setTwice(source, lines, dialect)].sort((a, b) => a.span.line - b.span.line)
  return withZeros(source, sorted)
}

/** Among hosts, Ansible accepts the lines that PowerShell appends. One repair serves for all of them. */
function withZeros(source: Source, found: Misreading[]): Misreading[] {
  const { span, message = '', fix } = explainZeros(source) ?? {}
  if (!span) return found
  const before = found.filter((misreading) => misreading.span.line < span.line)
  return [...before, { id: 'not-utf-8', severity: 'warning', message, span, fix }]
}

function misreadGroup(source: Source, line: IniLine): Slip | undefined {
  if (line.kind !== 'header' && line.kind !== 'child') return undefined
  const start = line.start + line.text.indexOf(line.name)
  return pastedCharacters(source, { start, end: start + line.name.length })
}

function misreadHost(source: Source, line: HostLine, above: IniLine | undefined): Slip | undefined {
  const { host, pattern } = line
  if (host.start === 0 && /^\ufeff(?!\ufeff)/.test(pattern)) {
    const message =
      'The file starts with a byte-order mark, as Notepad saves it. Ansible reads that as a host, or as part of the name of one.'
    return { id: 'byte-order-mark', message, title: 'Remove the byte-order mark', edits: [source.edit(0, 1, '')] }
  }
  const pasted = pastedCharacters(source, host)
  if (pasted) return pasted
  if (/^=+$/.test(pattern)) return leftoverMarker(source, line)
  if (line.text.search(PASTED_LINE) === 0) {
    const message = 'Ansible reads this Markdown fence or shell prompt, pasted with the text, as a host.'
    return { id: 'odd-host-name', message, title: 'Remove the line', edits: [source.removeLines(line)] }
  }
  if (pattern.includes('=')) {
    const message = `Ansible reads this line as the name of a host in [${line.group}]. A variable belongs after a host, or under [${line.group}:vars].`
    // An indented one was wrapped off the host above.
    const isWrapped = above?.kind === 'host' && /^\s*[\r\n][ \t]+$/.test(source.text.slice(above.end, line.start))
    const edits = isWrapped && !above.text.includes('#') ? [source.edit(above.end, line.start, ' ')] : []
    return { id: 'variable-as-host', message, title: WRAPPED_TITLE, edits }
  }
  if (/^[\w.:-]+\]$/.test(pattern)) {
    const message =
      'This section header has no opening "[", so Ansible reads it as a host, and the lines below stay in the group above.'
    return { id: 'odd-host-name', message, title: 'Open the header', edits: [source.edit(host.start, host.start, '[')] }
  }
  if (/[,;]/.test(pattern)) {
    const edits = [...source.replace(host, /[,;]+(?=.)/g, source.lineEnd), ...source.replace(host, /[,;]$/g, '')]
    const message = 'Ansible takes the comma or semicolon for part of the name of one host.'
    return {
      id: 'odd-host-name',
      message,
      title: 'List one host a line',
      edits: line.pairs.length > 0 ? edits.slice(-1).filter(({ insert }) => !insert) : edits,
    }
  }
  if (pattern.includes('[') && expandHosts(pattern).names.length === 0) {
    return { id: 'empty-range', message: 'This range runs backwards, so it lists no host.' }
  }
  return undefined
}

function leftoverMarker(source: Source, line: IniLine): Slip {
  const message = 'Ansible reads this row of "=", perhaps left from a Git merge, as a host or a variable.'
  return { id: 'merge-marker', message, title: 'Remove the line', edits: [source.removeLines(line)] }
}

function misreadPair(source: Source, line: IniLine, pair: Pair, value: Value): Slip | undefined {
  if (/^=+$/.test(pair.text)) return leftoverMarker(source, line)
  if (!/^[A-Za-z_]\w*$/.test(pair.name)) return misreadName(source, line, pair)
  return misreadValue(source, line, pair, value)
}

function misreadName(source: Source, line: IniLine, pair: Pair): Slip | undefined {
  const name = { start: pair.start, end: pair.start + pair.name.length }
  const pasted = pastedCharacters(source, name)
  if (pasted) return pasted
  if (line.kind === 'variable' && /^\w+\s*:/.test(pair.name)) {
    const message = 'This line has ":" for "=", so Ansible takes all before the later "=" for the name.'
    return {
      id: 'colon-for-equals',
      message,
      title: 'Write "=" for ":"',
      edits: source.replace(name, /^(?<lead>\w+)\s*:\s*/g, '='),
    }
  }
  if (line.kind === 'variable' && /^[\w.[\]:-]+\s+\w+$/.test(pair.name) && /^\S*[.\d]/.test(pair.name)) {
    return {
      id: 'host-as-variable',
      message: `This looks like a host, and under [${line.group}:vars] Ansible reads it as a variable.`,
    }
  }
  const message = 'No playbook can use a variable of this name: a name has only letters, digits and "_".'
  const edits = /^[\w-]+$/.test(pair.name) ? source.replace(name, /-/g, '_') : []
  return { id: 'odd-variable-name', message, title: 'Write "_" for "-"', edits }
}

function setTwice(source: Source, lines: readonly IniLine[], dialect: Dialect): Misreading[] {
  const found: Misreading[] = []
  const latest = new Map<string, { line: IniLine; pair: Pair }>()
  for (const line of lines) {
    for (const pair of pairsOf(line)) {
      const key = `${line.kind === 'host' ? line.pattern : `[${line.group}`} ${pair.name}`
      const earlier = latest.get(key)
      latest.set(key, { line, pair })
      if (!earlier || !/^\w+$/.test(pair.name)) continue
      if (equals(readValue(earlier.pair.literal, dialect), readValue(pair.literal, dialect))) continue
      const slip = setAgain(pair.name, source.lineNumber(pair.start), [removePair(source, earlier.line, earlier.pair)])
      found.push(place(slip, source, earlier.pair, pair.name))
    }
  }
  return found
}
