import { InputError, LimitError } from '../base/errors'
import { basename, extname } from '../base/paths'
import { isProgram } from '../base/text'
import { isDict, truthy, type Dict } from '../values'
import { isJson, type Loader } from '../yaml'
import type { InventoryBuilder } from './builder'
import { readIni } from './ini/read'
import type { InventoryOptions } from './load'
import { isScriptOutput, readScriptOutput } from './script-output'
import { startOfFile } from './settings'
import { YAML_EXTENSIONS } from './vars-files'
import { readYamlGroups } from './yaml-inventory'
import { findYamlMisreadings } from './yaml-misreadings'

/** A source that Ansible can read and a prediction cannot, so that to pass over it would give other hosts. */
class Unavailable extends InputError {}

function dynamic(file: string, what: string): Unavailable {
  const command = `ansible-inventory -i ${basename(file)} --list > inventory.json`
  const remedy = `Save its output with "${command}" and give that file as the inventory.`
  return new Unavailable(`This is ${what}, and a prediction runs nothing. ${remedy}`, startOfFile(file))
}

/** Whether Ansible would refuse the file too. */
export const isRefusal = (error: unknown): error is InputError =>
  error instanceof InputError && !(error instanceof LimitError || error instanceof Unavailable)

/** Tries Ansible's plugins in Ansible's order: script, YAML, INI. Where all refuse, the likeliest one's reason is given. */
export function readFile(path: string, loader: Loader, builder: InventoryBuilder, options: InventoryOptions): void {
  const source = loader.source(path)
  const { text } = source
  const script = isProgram(text)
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
    readIni(source, builder, options)
  } catch (error) {
    if (script) throw dynamic(path, 'a dynamic inventory script')
    if (!isRefusal(error)) throw error
    if (!YAML_EXTENSIONS.includes(extname(path)) && looksLikeYaml(text)) throw misnamed(path)
    throw yamlError && (extname(path) !== '' || looksLikeYaml(text)) ? yamlError : error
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

const looksLikeYaml = (text: string): boolean => /^(---|\{|```ya?ml|[\w-]+:(\s|$))/.test(firstStatement(text))

function misnamed(path: string): InputError {
  const rule = 'Ansible reads an inventory as YAML only if its name ends in .yml, .yaml or .json, or has no ending.'
  return new InputError(`This looks like YAML, under a name that is read as INI. ${rule}`, startOfFile(path))
}
