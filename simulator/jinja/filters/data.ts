import { search } from 'jmespath'
import { AnsibleError, InputError, LimitError } from '../../base/errors'
import { truth } from '../../values/compare'
import { findUndefined, findUnknown, iterate } from '../../values/containers'
import { concrete, typeError } from '../../values/exceptions'
import { fromJs, parseJson, toJs, toJson, type JsonOptions } from '../../values/json'
import { PyIterator } from '../../values/objects'
import { typeName } from '../../values/repr'
import type { Value } from '../../values/value'
import { dumpYaml, loadAllYaml, loadYaml, type DumpOptions } from '../../yaml'
import type { Keywords } from '../context'
import { readBack } from '../finalize'
import { Bytes, encodingNamed } from '../methods/bytes'
import { asInteger, asText, filterError, plain, takes, toText, type Callable, type Table } from '../signature'

/** Reads a keyword that may be absent or None. */
function option<T>(keywords: Keywords, name: string, read: (value: Value) => T): T | undefined {
  const value = keywords.get(name) ?? null
  return value === null ? undefined : read(value)
}

/** The value with nothing lazy or unknown in it, for code that knows neither. */
function whole(value: Value): Value {
  const settled = readBack(value) ?? value
  return concrete(findUnknown(settled) ?? null) ?? settled
}

const jsonWriter =
  (defaults: JsonOptions): Callable =>
  (value, [indent], keywords, { dialect }) =>
    toJson(value, {
      indent:
        option(keywords, 'indent', asInteger) ??
        (defaults.indent && indent !== undefined ? asInteger(indent) : defaults.indent),
      sortKeys: option(keywords, 'sort_keys', truth) ?? defaults.sortKeys,
      ensureAscii: option(keywords, 'ensure_ascii', truth),
      separators:
        option(keywords, 'separators', (pair) => iterate(pair).map(asText) as [string, string]) ??
        (dialect.python2 && !defaults.indent ? [', ', ': '] : undefined),
    })

function representable(value: Value): Value {
  if (findUndefined(value))
    throw new AnsibleError("('cannot represent an object', AnsibleUndefined)", 'RepresenterError')
  return whole(value)
}

const yamlWriter =
  (defaults: DumpOptions): Callable =>
  (value, [indent], keywords) =>
    dumpYaml(representable(value), {
      allowUnicode: true,
      flowStyle: option(keywords, 'default_flow_style', truth) ?? defaults.flowStyle,
      style: option(keywords, 'default_style', asText),
      indent:
        option(keywords, 'indent', asInteger) ??
        (defaults.indent && indent !== undefined ? asInteger(indent) : defaults.indent),
      width: option(keywords, 'width', asInteger),
      sortKeys: option(keywords, 'sort_keys', truth) ?? true,
      explicitStart: option(keywords, 'explicit_start', truth),
      explicitEnd: option(keywords, 'explicit_end', truth),
    })

const yamlReader = (load: (text: string, file: string) => Value): Callable =>
  plain((value) => {
    try {
      return typeof value === 'string' ? load(value, '<unicode string>') : value
    } catch (error) {
      // Text that a task computed is no input file: it fails the task, not the prediction.
      if (error instanceof InputError && !(error instanceof LimitError))
        throw new AnsibleError(error.message, 'YAMLError')
      throw error
    }
  })

const jsonQuery = takes('expr', (value, [expression]) => {
  concrete(findUndefined(value) ?? null)
  const [data, query] = [toJs(whole(value)), asText(expression)]
  try {
    // Python's jmespath still takes a bare word between backticks as text.
    return fromJs(search(data, query.replace(/`(?!(?:true|false|null)`)([A-Za-z_/][^`"]*)`/g, '`"$1"`')))
  } catch (error) {
    throw filterError(`JMESPathError in json_query filter plugin:\n${(error as Error).message}`)
  }
})

function decodeBase64(text: string): Buffer {
  const letters = text.replace(/[^A-Za-z\d+/=]/g, '')
  const count = letters.replaceAll('=', '').length
  if (count % 4 === 1 || (count % 4 > 0 && !letters.endsWith('='.repeat(4 - (count % 4)))))
    throw new AnsibleError('Incorrect padding', 'Error')
  return Buffer.from(letters, 'base64')
}

export const DATA_FILTERS: Table = {
  to_json: jsonWriter({}),
  to_nice_json: jsonWriter({ indent: 4, sortKeys: true }),
  tojson: takes('indent?', (value, [indent = null]) =>
    toJson(value, { sortKeys: true, indent: indent === null ? undefined : asInteger(indent) }).replace(
      /[<>&']/g,
      (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
    ),
  ),
  from_json: plain((value) => {
    if (typeof value === 'string') return parseJson(value)
    throw typeError(`the JSON object must be str, bytes or bytearray, not ${typeName(value)}`)
  }),
  to_yaml: yamlWriter({ flowStyle: null }),
  to_nice_yaml: yamlWriter({ flowStyle: false, indent: 4 }),
  from_yaml: yamlReader(loadYaml),
  from_yaml_all: yamlReader((text, file) => new PyIterator('generator', loadAllYaml(text, file), 'load_all')),
  json_query: jsonQuery,
  b64encode: takes('encoding?', (value, [encoding = 'utf-8'], context) =>
    (value instanceof Bytes ? value.buffer : Buffer.from(toText(value, context), encodingNamed(encoding))).toString(
      'base64',
    ),
  ),
  b64decode: takes('encoding?', (value, [encoding = 'utf-8'], context) =>
    decodeBase64(toText(value, context)).toString(encodingNamed(encoding)),
  ),
}
