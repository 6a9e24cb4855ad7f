import type { Dialect } from '../base/dialect'
import { InputError, LimitError } from '../base/errors'
import { basename, dirname, extname, join } from '../base/paths'
import { isDict, truthy, type Dict } from '../values'
import { isJson, Source, type Loader } from '../yaml'
import { parseAddress } from './addresses'
import { InventoryBuilder } from './builder'
import { readIni } from './ini/read'
import type { Inventory } from './model'
import { isScriptOutput, readScriptOutput } from './script-output'
import { startOfFile } from './settings'
import { findVarsMisreadings, YAML_EXTENSIONS } from './vars-files'
import { readYamlGroups } from './yaml-inventory'
import { findYamlMisreadings } from './yaml-misreadings'

const ALWAYS_IGNORED = /^(\.|(host_vars|group_vars|vars_plugins)$)/
const IGNORED_EXTENSIONS = '.pyc .pyo .swp .bak ~ .rpm .md .txt .rst .orig .ini .cfg .retry'.split(' ')

export interface InventoryOptions {
  readonly dialect: Dialect
  /** `inventory_ignore_extensions` of ansible.cfg: the endings of the files that an inventory folder leaves out. */
  readonly ignoreExtensions?: readonly string[]
}

/** A source that Ansible can read and a prediction cannot, so that to pass over it would give other hosts. */
class Unavailable extends InputError {}

function dynamic(file: string, what: string): Unavailable {
  const command = `ansible-inventory -i ${basename(file)} --list > inventory.json`
  const remedy = `Save its output with "${command}" and give that file as the inventory.`
  return new Unavailable(`This is ${what}, and a prediction runs nothing. ${remedy}`, startOfFile(file))
}

/** Whether Ansible would refuse the file too. */
const isRefusal = (error: unknown): error is InputError =>
  error instanceof InputError && !(error instanceof LimitError || error instanceof Unavailable)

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
    for (const path of kind ? filesOf(source, loader, options, new Set()) : [source]) {
      try {
        if (kind) loader.reading(() => readFile(path, loader, builder, options.dialect))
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

function filesOf(path: string, loader: Loader, options: InventoryOptions, visited: Set<string>): string[] {
  const { files } = loader
  const kind = files.kind(path)
  if (kind !== 'directory') return kind ? [path] : []
  if (visited.has(files.realPath(path))) return []
  visited.add(files.realPath(path))
  const ignored = options.ignoreExtensions ?? IGNORED_EXTENSIONS
  return files
    .list(path)
    .filter((name) => !ALWAYS_IGNORED.test(name) && !ignored.some((ending) => name.endsWith(ending)))
    .flatMap((name) => filesOf(join(path, name), loader, options, visited))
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

/** Tries Ansible's plugins in Ansible's order: script, YAML, INI. Where all refuse, the likeliest one's reason is given. */
function readFile(path: string, loader: Loader, builder: InventoryBuilder, dialect: Dialect): void {
  const text = loader.text(path)
  const script = text.startsWith('#!') || text.startsWith('\x7fELF')
  if (script && loader.files.isExecutable(path)) throw dynamic(path, 'a dynamic inventory script')
  if (loader.locked.includes(path)) {
    throw new Unavailable('This inventory is encrypted, and no given vault password opens it.', startOfFile(path))
  }
  if (extname(path) === '.toml') throw dynamic(path, 'a TOML inventory, which needs Python to read')

  let yamlError: InputError | undefined
  try {
    // The output of a script that the user has had run stands in for the script, under its name.
    const isOutput = isJson(text) && loader.files.isExecutable(path)
    const data = isOutput || mayBeYaml(path, text) ? loader.load(path) : null
    if (isDict(data) && data.size > 0) return readMapping(data, path, isJson(text), builder)
  } catch (error) {
    if (!isRefusal(error)) throw error
    yamlError = error
  }
  try {
    builder.formats.set(path, 'ini')
    readIni(new Source(path, text), builder, dialect)
  } catch (error) {
    if (script) throw dynamic(path, 'a dynamic inventory script')
    throw yamlError && looksLikeYaml(path, text) ? yamlError : error
  }
}

function readMapping(data: Dict, path: string, json: boolean, builder: InventoryBuilder): void {
  if (truthy(data.get('plugin') ?? null)) throw dynamic(path, 'the configuration of an inventory plugin')
  const generated = json && isScriptOutput(data)
  builder.formats.set(path, generated ? 'script-output' : 'yaml')
  if (generated) return readScriptOutput(data, builder, startOfFile(path))
  readYamlGroups(data, builder, startOfFile(path))
  builder.note(findYamlMisreadings(data, 'groups'))
}

const firstStatement = (text: string): string => /^[ \t\ufeff]*([^\s#;].*)/m.exec(text)?.[1] ?? ''

/** A file that opens with a section header is no mapping, so parsing it as YAML would be wasted. */
const mayBeYaml = (path: string, text: string): boolean =>
  YAML_EXTENSIONS.includes(extname(path)) && !firstStatement(text).startsWith('[')

const looksLikeYaml = (path: string, text: string): boolean =>
  extname(path) !== '' || /^(---|\{|[\w-]+:(\s|$))/.test(firstStatement(text))
