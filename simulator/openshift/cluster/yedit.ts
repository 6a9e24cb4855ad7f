import { InputError } from '../../base/errors'
import { dumpJson, equals, findUnknown, isDict, literalEval, pyStr, truthy, Unknown, type Value } from '../../values'
import {
  Arguments,
  documentsOf,
  known,
  ModuleFailure,
  NeedsUnknown,
  readsOf,
  YamlDocument,
  type Content,
  type FileEntry,
  type HostTask,
  type ModuleResult,
} from '../../world'
import { applyEdit, getEntry, parseKey, putEntry, removeEntry, without, type Edit } from './key-paths'

/**
 * The tree's YAML editor. An install makes about a hundred edits to a few large files, so they are made here on the
 * parsed document, in place of the module's own load and dump each time.
 */

function parse(content: Content, complaint: string): Value {
  const documents = documentsOf(content)
  if (documents instanceof InputError)
    throw new ModuleFailure(`MODULE FAILURE: YeditException: ${complaint} ${documents.message}`)
  return documents instanceof Unknown ? documents : (documents[0] ?? null)
}

/** Text is read as YAML, unless it is said to be a string. */
function parseValue(value: Value, type = ''): Value {
  if (type.includes('str')) return typeof value === 'boolean' ? pyStr(value) : value
  if (typeof value !== 'string' || value === '') return value
  if (type.includes('bool') && !/^(y|yes|true|on|n|no|false|off)$/i.test(value)) {
    throw new ModuleFailure(`MODULE FAILURE: YeditException: Not a boolean type. str=[${value}] vtype=[${type}]`)
  }
  return parse(value, 'Could not determine type of incoming value.')
}

/** One item of `edits`. */
function readEdit(item: Value, separator?: string): Edit {
  const given = known(item)
  if (!isDict(given) || !given.has('value')) throw new ModuleFailure("MODULE FAILURE: KeyError: 'value'")
  const args = new Arguments(given)
  const index = args.text('index')
  return {
    path: parseKey(args.text('key') ?? '', separator),
    value: parseValue(given.get('value') ?? null, args.text('value_type')),
    action: args.text('action'),
    index: index === undefined ? undefined : Number(index),
    current: parseValue(args.raw('curr_value') ?? null),
  }
}

function editsOf(args: Arguments): Edit[] {
  const value = args.raw('value')
  if (value === undefined) return args.list('edits').map((item) => readEdit(item, args.text('separator')))
  // AnsibleModule turns the argument into text, and the module reads that back as YAML.
  const action = args.flag('update') ? 'update' : args.flag('append') ? 'append' : null
  const text = findUnknown(value) ? value : pyStr(value)
  return [readEdit(new Map([...args.all, ['value', text], ['action', action]]), args.text('separator'))]
}

function edited(args: Arguments, document: Value): Value {
  if (args.text('state') !== 'absent') return editsOf(args).reduce(applyEdit, document)
  const path = parseKey(args.text('key') ?? '', args.text('separator'))
  if (!args.flag('update')) return removeEntry(document, path)
  const entry = getEntry(document, path)
  const rest = without(entry, args.text('value') ?? null)
  return equals(rest, entry) ? document : putEntry(document, path, rest)
}

/** A failure rests on the file as much as on the edit. */
function editing<T>(task: HostTask, file: FileEntry | undefined, work: () => T): T {
  try {
    return work()
  } catch (thrown) {
    if (thrown instanceof ModuleFailure && file) task.restOn(readsOf(file))
    if (thrown instanceof ModuleFailure && file?.fidelity === 'partial') task.guess()
    throw thrown
  }
}

const load = (task: HostTask, file: FileEntry): Value =>
  editing(task, file, () => parse(file.content, 'Problem with loading yaml file.'))

export function yedit(task: HostTask): ModuleResult {
  const { args } = task
  const [src, state = 'present', content] = [args.text('src'), args.text('state'), args.raw('content')]
  const hasKey = (item: Value): boolean => !isDict(item) || truthy(item.get('key') ?? null)
  const edits = args.raw('edits')
  if (
    src !== undefined &&
    !truthy(args.raw('key') ?? null) &&
    !(truthy(edits ?? null) && [edits ?? []].flat().every(hasKey))
  ) {
    throw new ModuleFailure('Empty value for parameter key not allowed.')
  }
  const path = src ? task.path(src) : undefined
  const file = path === undefined ? undefined : task.openOrCreate(path)
  const stored = file && load(task, file)
  const before = (content !== undefined && truthy(content) ? parseValue(content) : stored) ?? new Map()
  // Up to 3.10 the key is `result`; later builds of 3.11 renamed it.
  const answer = (changed: boolean, result: Value): ModuleResult => ({ changed, state, result, module_results: result })
  const seen = (document: Value): Value =>
    file?.fidelity === 'partial' ? new Unknown(`the content of ${path} on the host`) : document

  if (state === 'list') {
    if (file && path) task.contentOf(file, path)
    if (file?.fidelity === 'exact') task.computed()
    return answer(false, getEntry(seen(before), parseKey(args.text('key') ?? '', args.text('separator'))))
  }
  let after: Value
  try {
    after = editing(task, file, () => edited(args, before))
  } catch (thrown) {
    if (!(thrown instanceof NeedsUnknown)) throw thrown
    after = thrown.value
  }
  const changed = after !== before || after instanceof Unknown
  if (path !== undefined && (changed || content !== undefined)) {
    const asJson = args.text('content_type') === 'json'
    const written = asJson
      ? (findUnknown(after) ?? dumpJson(after, { indent: 4, sortKeys: true }))
      : new YamlDocument(after)
    task.write(path, written, { from: file })
  }
  if (state === 'absent') return answer(changed, seen(after))
  return answer(
    changed,
    changed
      ? [
          new Map([
            ['key', args.raw('key') ?? ''],
            ['edit', seen(after)],
          ]),
        ]
      : [],
  )
}

/** The older editor, which sets one dotted key. Text is read as a Python literal. */
export function modifyYaml(task: HostTask): ModuleResult {
  const path = task.path(task.args.required('dest'))
  const file = task.open(path)
  if (!file) throw new ModuleFailure(`[Errno 2] No such file or directory: '${path}'`)
  const given = task.args.raw('yaml_value') ?? null
  const value = typeof given === 'string' ? (literalEval(given) ?? given) : given
  const before = load(task, file) ?? new Map()
  const after = editing(task, file, () => applyEdit(before, { path: task.args.required('yaml_key').split('.'), value }))
  if (after !== before) task.write(path, new YamlDocument(after), { from: file })
  return { changed: after !== before }
}
