import { AnsibleError, UndefinedError } from '../../base/errors'
import { basename, join } from '../../base/paths'
import type { Syntax } from '../../jinja'
import { dumpJson, findUnknown, pyStr, shellSplit, toBoolean } from '../../values'
import { isDict, Unknown, type Dict, type Value } from '../../values/value'
import type { Scope } from '../scope'
import { renderTemplateFile, requireFile } from '../search-path'
import { refused, without, type Action, type ActionAnswer, type ActionCall } from './action'

const MAX_FOLDER_DEPTH = 40

const DELIMITERS = ['variable', 'block'].flatMap((kind) => [`${kind}_start_string`, `${kind}_end_string`])
const TEMPLATE_OPTIONS = [...DELIMITERS, 'newline_sequence', 'trim_blocks', 'lstrip_blocks', 'output_encoding']

function send({ args, runModule }: ActionCall, content: Value, source?: string): ActionAnswer {
  const sent = without(args, 'src', ...TEMPLATE_OPTIONS).set('content', content)
  if (source !== undefined) sent.set('_original_basename', basename(source))
  return { ...runModule('copy', sent), content }
}

function folderContents(scope: Scope, folder: string, prefix: string, into: Dict = new Map()): Dict {
  const { control } = scope.state.world
  for (const name of prefix.split('/').length > MAX_FOLDER_DEPTH ? [] : control.list(folder)) {
    const path = join(folder, name)
    if (control.kind(path) === 'directory') folderContents(scope, path, `${prefix}${name}/`, into)
    else into.set(prefix + name, control.read(path) ?? '')
  }
  return into
}

const isRemote = (args: Dict): boolean => toBoolean(args.get('remote_src') ?? false) === true

export const copy: Action = (call) => {
  const { args, scope, runModule } = call
  const [src = null, content = null] = [args.get('src'), args.get('content')]
  if (!src && content === null) return refused('src (or content) is required')
  if (!args.get('dest')) return refused('dest is required')
  if (src && content !== null) return refused('src and content are mutually exclusive')
  if (content !== null) {
    if (pyStr(args.get('dest') ?? '').endsWith('/')) return refused('can not use content with a dir as dest')
    return send(
      call,
      findUnknown(content) ?? (isDict(content) || Array.isArray(content) ? dumpJson(content) : pyStr(content)),
    )
  }
  if (isRemote(args)) return runModule('copy', args)
  if (src instanceof Unknown) return send(call, src)
  const { control } = scope.state.world
  const path = requireFile(scope, 'files', pyStr(src))
  if (control.kind(path) !== 'directory') return send(call, control.read(path) ?? '', path)
  const files = folderContents(scope, path, pyStr(src).endsWith('/') ? '' : `${basename(path)}/`)
  return runModule('copy', without(args, 'src').set('_files', files))
}

function renderOptions(args: Dict): Partial<Syntax> {
  return Object.fromEntries(
    TEMPLATE_OPTIONS.flatMap((name) => {
      const value = args.get(name)
      return value === undefined ? [] : [[name, name.endsWith('_blocks') ? toBoolean(value) === true : pyStr(value)]]
    }),
  )
}

export const template: Action = (call) => {
  const { args, scope } = call
  const src = args.get('src')
  if (!src || !args.get('dest')) return refused('src and dest are required')
  if (args.has('state')) return refused("'state' cannot be specified on a template")
  if (src instanceof Unknown) return send(call, src)
  const path = requireFile(scope, 'templates', pyStr(src))
  const source = scope.state.world.control.read(path) ?? ''
  if (source instanceof Unknown) return send(call, source, path)
  let content: Value
  try {
    content = scope.expression(undefined, false, () => renderTemplateFile(scope, path, source, renderOptions(args)))
  } catch (error) {
    if (!(error instanceof AnsibleError)) throw error
    const message = `${error.type}: ${error.message}`
    throw error instanceof UndefinedError ? new UndefinedError(message) : new AnsibleError(message)
  }
  return send(call, content, path)
}

export const script: Action = ({ args, scope, runModule }) => {
  const line = args.get('_raw_params') ?? ''
  if (!(line instanceof Unknown)) requireFile(scope, 'files', shellSplit(pyStr(line))[0] ?? '')
  return runModule('script', args)
}

/** `unarchive` takes its source from the control host unless told otherwise, and `assemble` from the host. */
export const withSource: Action = ({ action, args, scope, runModule }) => {
  const src = args.get('src')
  if (!src || !args.get('dest')) return refused('src and dest are required')
  const onHost =
    action === 'assemble'
      ? toBoolean(args.get('remote_src') ?? true)
      : isRemote(args) || toBoolean(args.get('copy') ?? true) === false
  if (onHost || src instanceof Unknown) return runModule(action, args)
  return runModule(action, new Map(args).set('src', requireFile(scope, 'files', pyStr(src))))
}
