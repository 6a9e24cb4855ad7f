/** Headers that Ansible reads without complaint, as those of another group than was meant. */
import type { Fix } from '../../base/span'
import type { Source } from '../../yaml'
import type { Slip } from '../misread-text'
import type { IniLine } from './lines'

type Header = Extract<IniLine, { kind: 'header' }>

const NO_COLON = 'This header has no ":", so Ansible takes it for a group of its own, and the lines below for hosts.'

export const isHeader = (line: IniLine): line is Header => line.kind === 'header'

export function renaming(source: Source, line: IniLine, old: string, name: string): Fix {
  const start = line.start + line.text.indexOf(old)
  return { title: `Write "${name}"`, edits: [source.edit(start, start + old.length, name)] }
}

/** `OSEv3:vars` for the header `[OSEv3;vars]` or `[OSEv3_vars]`. */
export function withColon({ name, opens }: Header): string | undefined {
  const [, group, kind] = (opens === 'hosts' && /^(.+)[^a-z\d](vars|children)$/.exec(name)) || []
  return kind && `${group}:${kind}`
}

/** The index of each such header that variables or the names of groups follow, with its slip. */
export function findMissingColons(source: Source, lines: readonly IniLine[]): Map<number, Slip & Fix> {
  const found = new Map<number, Slip & Fix>()
  const groups = new Set(lines.filter(isHeader).map(({ name }) => name))
  for (const [index, line] of lines.entries()) {
    const meant = isHeader(line) && withColon(line)
    const next = lines[index + 1]?.text ?? ''
    if (meant && (meant.endsWith('vars') ? /^\w+\s*=/.test(next) : groups.has(next)))
      found.set(index, { id: 'header-without-colon', message: NO_COLON, ...renaming(source, line, line.name, meant) })
  }
  return found
}
