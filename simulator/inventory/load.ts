import type { Dialect } from '../base/dialect'
import { InputError } from '../base/errors'
import { filesUnder } from '../base/files'
import { dirname } from '../base/paths'
import type { Loader } from '../yaml'
import { parseAddress } from './addresses'
import { InventoryBuilder } from './builder'
import type { Inventory } from './model'
import { isRefusal, readFile } from './read-file'
import { startOfFile } from './settings'
import { findVarsMisreadings } from './vars-files'

const ALWAYS_IGNORED = /^(\.|(host_vars|group_vars|vars_plugins)$)/
const IGNORED_EXTENSIONS = '.pyc .pyo .swp .bak ~ .rpm .md .txt .rst .orig .ini .cfg .retry'.split(' ')

export interface InventoryOptions {
  readonly dialect: Dialect
  /** `inventory_ignore_extensions` of ansible.cfg: the endings of the files that an inventory folder leaves out. */
  readonly ignoreExtensions?: readonly string[]
  /** The groups that the playbooks know. Of two like names, they tell which is the mistyped one. */
  readonly usualGroups?: readonly string[]
}

/** Reads each source, be it a file, a folder or a list such as `a.example.com,b.example.com`. Throws InputError. */
export function loadInventory(sources: readonly string[], loader: Loader, options: InventoryOptions): Inventory {
  const builder = new InventoryBuilder()
  const folders: string[] = []
  const refusals: InputError[] = []
  let anyRead = false

  for (const source of sources) {
    const kind = loader.files.kind(source)
    if (!kind && !source.includes(',')) throw new InputError(`There is no inventory ${source}.`)
    if (kind) folders.push(kind === 'directory' ? source : dirname(source))
    for (const path of kind ? filesOf(source, loader, options) : [source]) {
      try {
        if (kind) loader.reading(() => readFile(path, loader, builder, options))
        else readHostList(path, builder)
        anyRead = true
      } catch (error) {
        if (!isRefusal(error)) throw error
        refusals.push(error)
      }
    }
  }

  if (!anyRead && sources.length > 0) throw refusals[0] ?? nothingToRead(sources[0]!, loader)
  for (const { message, span, fix } of refusals) {
    const consequence = 'Ansible warns, leaves out the rest of this file and goes on.'
    builder.misreadings.push({
      id: 'source-skipped',
      severity: 'warning',
      message: `${message} ${consequence}`,
      span: span ?? startOfFile(sources[0]!),
      fix,
    })
  }
  const inventory = builder.finish(sources, [...new Set(folders)])
  const misreadings = [...inventory.misreadings, ...findVarsMisreadings(inventory, loader)]
  return { ...inventory, misreadings: misreadings.map((found) => ({ ...found, fix: loader.usable(found.fix) })) }
}

function filesOf(source: string, { files }: Loader, options: InventoryOptions): string[] {
  const ignored = options.ignoreExtensions ?? IGNORED_EXTENSIONS
  return filesUnder(files, source, (name) => !ALWAYS_IGNORED.test(name) && !ignored.some((end) => name.endsWith(end)))
}

function nothingToRead(folder: string, loader: Loader): InputError {
  const ini = loader.files.list(folder).find((name) => name.endsWith('.ini'))
  const hint = ini ? ` In a folder it passes over ${ini}, because of its ending: give that file itself.` : ''
  return new InputError(`Ansible would read no inventory file in ${folder}.${hint}`)
}

function readHostList(list: string, builder: InventoryBuilder): void {
  for (const item of list.split(',').map((item) => item.trim())) {
    const address = parseAddress(item)
    const { host, port } = address && !address.host.includes('[') ? address : { host: item, port: undefined }
    if (host && !builder.hosts.has(host)) builder.addHosts({ names: [host], port }, 'ungrouped', startOfFile('-i'))
  }
}
