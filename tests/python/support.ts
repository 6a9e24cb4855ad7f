import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { afterAll } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { Dialect } from '../../simulator/base/dialect'
import { fromJs, LazyMapping, PyObject, Unknown, type Dict, type Value } from '../../simulator/values'
import { testPython } from '../support/python'

const made: string[] = []
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })))

export function writeFiles(files: Record<string, string>, folder = realpathSync(mkdtempSync(join(tmpdir(), 'pc-')))) {
  made.push(folder)
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return folder
}

export const openTree = async (root: string, { version = '2.9.13', ...rest } = {}) =>
  (await testPython()).open({ files: diskFiles, root, dialect: new Dialect(version), ...rest })

export const filterPlugin = (body: string, head = '') => `${head}
def probe(value, *args, **options):
${body.replace(/^/gm, '    ')}

class FilterModule(object):
    def filters(self):
        return {'probe': probe}
`

export const actionPlugin = (body: string) => `
from ansible import errors
from ansible.plugins.action import ActionBase

class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        result = super(ActionModule, self).run(tmp, task_vars)
${body.replace(/^/gm, '        ')}
        return result
`

/** A lazy mapping that lists the keys that were read. */
export class Watched extends LazyMapping {
  readonly typeName = 'dict'
  readonly read: string[] = []
  constructor(private readonly entries: Record<string, unknown>) {
    super()
  }
  get(key: string) {
    this.read.push(key)
    const value = this.entries[key]
    if (typeof value === 'function') return value() as Value
    return value === undefined || value instanceof PyObject || value instanceof Unknown ? value : fromJs(value)
  }
  has = (key: string) => key in this.entries
  keys = () => Object.keys(this.entries)
}

export const templateContext = (more = {}) =>
  ({ pathKind: diskFiles.kind, environment: () => undefined, random: () => 0.5, ...more }) as never

export const actionContext = (variables: Record<string, unknown>, more = {}) =>
  ({
    args: new Map(),
    checkMode: false,
    rawVariables: new Watched(variables),
    control: { kind: diskFiles.kind, list: diskFiles.list, environment: () => undefined, workingFolder: '/' },
    template: (value: Value) => value,
    random: () => 0.5,
    ...more,
  }) as never

/** A host with nothing on it but `disk`, whose commands all print `output`. */
export function moduleHost(disk: Record<string, string> = {}, facts: object = {}, output = '') {
  const commands: unknown[] = []
  const isFolder = (path: string) => path === '/tmp' || Object.keys(disk).some((name) => name.startsWith(`${path}/`))
  return {
    disk,
    commands,
    kind: (path: string) => (path in disk ? ('file' as const) : isFolder(path) ? ('directory' as const) : undefined),
    read: (path: string) => disk[path],
    list: () => [],
    write: (path: string, content: string) => void (disk[path] = content),
    makeFolder: (path: string) => void (disk[`${path}/`] = ''),
    remove: (path: string) => void delete disk[path],
    runCommand: (command: unknown) => (commands.push(command), { rc: 0, stdout: output, stderr: '' }),
    facts: () => fromJs(facts) as Dict,
    resolve: () => undefined,
    fetch: (url: string) => disk[url],
  }
}
