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

function readDefaults(text: string): Map<string, string> {
  const settings = new Map<string, string>()
  let section = ''
  for (const line of text.split('\n')) {
    section = /^\[(.+)\]/.exec(line)?.[1] ?? section
    const [, name, value = ''] = /^(\w+)\s*[=:](.*)/.exec(line) ?? []
    if (name && section === 'defaults') settings.set(name.toLowerCase(), value.replace(/\s;.*/, '').trim())
  }
  return settings
}

export function readConfig(files: Files, root: string): Config {
  const file = join(root, 'ansible.cfg')
  const text = decodeText(files.read(file) ?? new Uint8Array())
  if (/^\uFEFF|\0/.test(text)) {
    const message = 'This has a byte-order mark or is UTF-16, so Ansible will not start. Save it as plain UTF-8.'
    throw new InputError(message, { file, line: 1, column: 1 })
  }
  const settings = readDefaults(text)
  return {
    setting: (name) => settings.get(name),
    flag: (name, fallback) => (settings.has(name) ? /^(y|yes|on|1|t|true)$/i.test(settings.get(name) ?? '') : fallback),
    folders: (name) =>
      (settings.get(name) ?? '')
        .split(':')
        .filter((path) => path !== '' && !/^[~$]/.test(path))
        .map((path) => resolveFrom(root, path)),
  }
}
