import { InputError } from '../base/errors'
import type { Files } from '../base/files'
import { dirname, join, resolveFrom } from '../base/paths'
import { decodeText } from '../base/text'

/** The settings of the tree's ansible.cfg that change what a run does. */
export interface Config {
  /** A `[defaults]` setting as written. */
  setting(name: string): string | undefined
  flag(name: string, fallback: boolean): boolean
  /** A `[defaults]` list of folders, made absolute. */
  folders(name: string): string[]
}

/** The nearest folder above the playbook that has `ansible.cfg` or a `roles` folder of its own, not a link to one. */
export function findRoot(files: Files, playbook: string): string {
  const start = files.realPath(dirname(playbook))
  for (let folder = start; ; folder = dirname(folder)) {
    const roles = join(folder, 'roles')
    const ownsRoles = files.kind(roles) === 'directory' && files.realPath(roles) === roles
    if (ownsRoles || files.kind(join(folder, 'ansible.cfg')) === 'file') return folder
    if (dirname(folder) === folder || dirname(folder) === '.') return start
  }
}

/** What a line can have that stops Ansible, or that it misreads without a word. */
const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^\uFEFF|\0/, 'This has a byte-order mark or is UTF-16, so Ansible will not start. Save it as plain UTF-8.'],
  [
    /\r\s*\S/,
    'These lines end in CR alone, so Ansible takes them for one and misses their settings. Save them with LF.',
  ],
  [/^(<{7}|={7}|>{7})/, 'A marker from a Git merge is still in this file, so Ansible will not start.'],
  [/^(forks|timeout)\s*=\s*\d+\s*#/, 'Ansible takes this comment for part of the number, and will not start.'],
  [/^\s*\[[^\]=]*$/, 'This header has no closing "]", so Ansible will not start.'],
]

/** The settings of each section, as Python's configparser reads them. As on Python 2, the last of two alike wins. */
function readSections(text: string, file: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>()
  let section: Map<string, string> | undefined
  let last: { name: string; indent: number } | undefined
  for (const [index, line] of text.split('\n').entries()) {
    const refusal = (message: string): InputError => new InputError(message, { file, line: index + 1, column: 1 })
    const fault = FAULTS.find(([sign]) => sign.test(line))
    if (fault) throw refusal(fault[1])
    const [content, indent] = [line.replace(/\s;.*/s, '').trim(), line.search(/\S/)]
    if (/^([#;]|$)/.test(content)) continue
    const header = /^\[([^\]]+)\]/.exec(content)?.[1]
    const separator = content.search(/[=:]/)
    if (section && last && indent > last.indent) {
      section.set(last.name, `${section.get(last.name)}\n${content}`.trim())
    } else if (header) {
      sections.set(header, (section = sections.get(header) ?? new Map()))
      last = undefined
    } else if (section && separator > 0) {
      last = { name: content.slice(0, separator).trim().toLowerCase(), indent }
      section.set(last.name, content.slice(separator + 1).trim())
    } else {
      const wanted = section ? 'is not "name = value"' : 'comes before any header, such as [defaults]'
      throw refusal(`This line ${wanted}, so Ansible will not start.`)
    }
  }
  return sections
}

const foldersIn = (list: string, root: string): string[] =>
  list
    .split(':')
    .filter((path) => path !== '' && !/^[~$]/.test(path))
    .map((path) => resolveFrom(root, path))

export function readConfig(files: Files, root: string): Config {
  const file = join(root, 'ansible.cfg')
  const text = decodeText(files.read(file) ?? new Uint8Array())
  const sections = readSections(text, file)
  const settings = new Map(['DEFAULT', 'defaults'].flatMap((name) => [...(sections.get(name) ?? [])]))
  return {
    setting: (name) => settings.get(name),
    flag: (name, fallback) => (settings.has(name) ? /^(y|yes|on|1|t|true)$/i.test(settings.get(name) ?? '') : fallback),
    folders(name) {
      const written = settings.get(name) ?? ''
      const folders = foldersIn(written, root)
      const meant = foldersIn(written.replace(/\s#.*|["'\u2018-\u201f]/g, '').trim(), root)
      const missed = meant.find((folder) => !folders.includes(folder) && files.kind(folder))
      if (!missed) return folders
      const line = text.split('\n').findLastIndex((each) => each.trim().toLowerCase().startsWith(name)) + 1
      const message = `Ansible takes quotes and a "#" comment for part of ${name}, so it will not find ${missed}.`
      throw new InputError(message, { file, line, column: 1 })
    },
  }
}
