// The answers to Python's questions, which depend on what kind of code is asking.
import { AnsibleError, InputError, Unsupported } from '../base/errors'
import type { Files } from '../base/files'
import { decodeText } from '../base/text'
import type { ActionContext, LookupContext } from '../engine/plugins'
import type { TemplateContext } from '../jinja/context'
import { findUnknown, pyStr, truthy, Unknown, type Dict, type Value } from '../values'
import { parseKeyValues } from '../values/key-values'
import type { ModuleHost } from '../world/tree-modules'
import { dumpYaml, loadAllYaml, type DumpOptions } from '../yaml'
import type { Access } from './access'
import type { Answerer } from './caller'
import { certificateFields } from './certificate'

const SEEDS = 2 ** 31

/** What a plugin may read of the control host. */
export interface Disk {
  readonly files: Files
  readonly access: Access
}

function loadYamlDocuments(text: string): Value {
  try {
    return [null, [...loadAllYaml(text, '<unicode string>')]]
  } catch (error) {
    if (error instanceof InputError) return [error.message, null]
    throw error
  }
}

function dumpOptions(options: Dict): DumpOptions {
  const flag = (name: string): boolean | undefined => (options.has(name) ? truthy(options.get(name)!) : undefined)
  const setting = <T>(name: string): T | undefined => (options.get(name) ?? undefined) as T | undefined
  return {
    flowStyle: options.get('default_flow_style') === null ? null : flag('default_flow_style'),
    style: setting('default_style'),
    indent: setting('indent'),
    width: setting('width'),
    sortKeys: flag('sort_keys'),
    allowUnicode: flag('allow_unicode'),
    explicitStart: flag('explicit_start'),
  }
}

/** What any Python may ask. Code that runs as a plugin's file is imported has no other answers. */
export const answerAnyone: Answerer = (topic, args) => {
  const unknown = findUnknown(args)
  if (unknown) return unknown
  const [first = null, second = null] = args
  switch (topic) {
    case 'load_yaml':
      return loadYamlDocuments(pyStr(first))
    case 'dump_yaml':
      return dumpYaml(first, dumpOptions(second as Dict))
    case 'certificate':
      return certificateFields(pyStr(first))
    case 'key_values':
      return parseKeyValues(pyStr(first), truthy(second))
    case 'random':
      return 0
    case 'environment':
      return new Unknown(`the environment variable ${pyStr(first)}`)
    case 'resolve':
    case 'fact':
    case 'working_folder':
      return new Unknown("the control host's names, addresses or folder")
    default:
      throw new Unsupported(`this plugin's use of Ansible (${topic.replaceAll('_', ' ')})`)
  }
}

/** With no control host to ask, as at import, the disk itself answers. */
export const answerFromDisk =
  ({ files, access }: Disk): Answerer =>
  (topic, args) => {
    const [path] = args
    if (typeof path !== 'string' || !['kind', 'read', 'list'].includes(topic)) return answerAnyone(topic, args)
    access.check(path)
    if (topic !== 'read') return topic === 'kind' ? files.kind(path) : [...files.list(path)]
    const bytes = files.read(path)
    return bytes ? decodeText(bytes) : new Unknown(`the content of ${path}`)
  }

export const answerFilter =
  (disk: Disk, context: TemplateContext): Answerer =>
  (topic, args) => {
    const [first, second] = args
    if (topic === 'random') return Math.floor(context.random() * SEEDS)
    if (topic === 'resolve_variable') return context.resolve(second as string)
    if (topic === 'environment' && typeof first === 'string') return context.environment(first)
    if (topic === 'kind' && typeof first === 'string') {
      const kind = context.pathKind(first)
      if (!(kind instanceof Unknown)) disk.access.check(first)
      return kind
    }
    return answerFromDisk(disk)(topic, args)
  }

export const answerLookup =
  ({ access }: Disk, context: LookupContext): Answerer =>
  (topic, args) => {
    const [first = null, second] = args
    const { control } = context
    if (topic === 'template') return context.template(first, second as Dict)
    if (topic === 'random') return Math.floor(context.random() * SEEDS)
    if (topic === 'working_folder') return control.workingFolder
    if (typeof first !== 'string') return answerAnyone(topic, args)
    if (['kind', 'read', 'list'].includes(topic)) {
      const kind = control.kind(first)
      if (kind instanceof Unknown) return kind
      access.check(first)
      return topic === 'kind' ? kind : topic === 'read' ? control.read(first) : [...control.list(first)]
    }
    if (topic === 'render') return context.renderFile('<template>', first, second as Dict)
    if (topic === 'environment') return control.environment(first)
    if (topic === 'find_file' && typeof second === 'string') return context.findFile(first, second)
    return answerAnyone(topic, args)
  }

export function answerAction(disk: Disk, context: ActionContext): Answerer {
  const asLookup = answerLookup(disk, context)
  return (topic, args) => {
    if (topic !== 'run_module') return asLookup(topic, args)
    const [name = null, moduleArgs] = args
    if (!(moduleArgs instanceof Map)) throw new AnsibleError("a module's arguments must be a dict", 'TypeError')
    return context.runModule(pyStr(name).replace(/^ansible\.(builtin|legacy)\./, ''), moduleArgs)
  }
}

export const answerModule =
  (host: ModuleHost): Answerer =>
  (topic, args) => {
    const [first = null, second] = args
    if (topic === 'facts') return host.facts()
    if (topic === 'run_command') {
      const unknown = findUnknown(args)
      if (unknown) throw new Unsupported(`a command that holds ${unknown.reason}`)
      const input = typeof second === 'string' ? second : undefined
      const { rc, stdout, stderr } = host.runCommand(first as string | string[], input)
      return [rc, stdout, stderr]
    }
    if (typeof first !== 'string') return answerAnyone(topic, args)
    switch (topic) {
      case 'kind':
        return host.kind(first)
      case 'read':
        return host.read(first)
      case 'list':
        return [...host.list(first)]
      case 'write':
        return void host.write(first, second as string)
      case 'make_folder':
        return void host.makeFolder(first)
      case 'remove':
        return void host.remove(first)
      case 'fact':
        return host.facts().get(first)
      case 'resolve':
        return host.resolve(first)
      case 'fetch':
        return host.fetch(first)
      case 'environment':
        return answerBareHost(topic, args)
      default:
        return answerAnyone(topic, args)
    }
  }

/** A module that is run only as far as its arguments gets root's environment, and no files. */
export const answerBareHost: Answerer = (topic, args) => {
  if (topic === 'environment') return HOST_ENVIRONMENT.get(args[0] as string)
  return topic === 'kind' ? undefined : answerAnyone(topic, args)
}

const HOST_ENVIRONMENT = new Map([
  ['HOME', '/root'],
  ['USER', 'root'],
  ['PATH', '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin'],
])
