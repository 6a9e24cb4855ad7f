import { posix } from 'node:path'
import { equal, every, isMapping, isSubset, some, truth, type Mapping } from '../../values/compare'
import { contains, entry, iterate, makeSet } from '../../values/containers'
import { concrete } from '../../values/exceptions'
import { compileRegex, regexMatch } from '../../values/regex'
import { PyFloat, Unknown, type Value } from '../../values/value'
import { asPath } from '../filters/paths'
import { regexFlags, subjectOf } from '../filters/regex'
import { asText, filterError, plain, takes, type Callable, type Table } from '../signature'
import { versionTest } from './versions'

const named = (names: string, test: Callable): Table => Object.fromEntries(names.split(' ').map((name) => [name, test]))

const onResult = (name: string, run: (result: Mapping) => Value): Callable =>
  plain((result) => {
    if (!isMapping(result)) throw filterError(`The '${name}' test expects a dictionary`)
    return run(result)
  })

const flag = (result: Mapping, name: string): Value => entry(result, name) ?? false

function changed(result: Mapping): Value {
  const items = entry(result, 'results')
  if (contains(result, 'changed') || !Array.isArray(items)) return flag(result, 'changed')
  return some(items, (item) => isMapping(concrete(item)) && truth(flag(item as Mapping, 'changed')))
}

const matching = (defaultType: string): Callable =>
  takes(
    'pattern? ignorecase? multiline? match_type?',
    (value, [pattern = '', ignoreCase, multiline, type = defaultType], context) => {
      const [text, source, flags] = [subjectOf(value, context, 9), asText(pattern), regexFlags(ignoreCase, multiline)]
      if (type === 'search') return compileRegex(source, flags).test(text)
      return regexMatch(type === 'fullmatch' ? `(?:${source})\\Z` : source, text, flags) !== null
    },
  )

const ofKind = (...kinds: string[]): Callable =>
  plain((path, context) => kinds.includes(concrete(context.pathKind(asPath(path)) ?? '')))

/** For what the simulator's view of the control host does not show. Something that is absent is certainly not one. */
const hidden = (what: string): Callable =>
  plain(
    (path, context) =>
      context.pathKind(asPath(path)) !== undefined && new Unknown(`whether ${asPath(path)} is ${what}`),
  )

const members = (value: Value): Value[] => makeSet(iterate(value)).items

const isTruthy = (value: Value, convert: Value): boolean =>
  truth(convert) && typeof value === 'string' && /^(n|no|off|0|false|f)$/i.test(value) ? false : truth(value)

export const ANSIBLE_TESTS: Table = {
  ...named(
    'failed failure',
    onResult('failed', (result) => flag(result, 'failed')),
  ),
  ...named(
    'succeeded success successful',
    onResult('failed', (result) => !truth(flag(result, 'failed'))),
  ),
  ...named('changed change', onResult('changed', changed)),
  ...named(
    'skipped skip',
    onResult('skipped', (result) => flag(result, 'skipped')),
  ),
  unreachable: onResult('unreachable', (result) => flag(result, 'unreachable')),
  reachable: onResult('unreachable', (result) => !truth(flag(result, 'unreachable'))),
  started: onResult('started', (result) => equal(entry(result, 'started') ?? 1, 1)),
  finished: onResult('finished', (result) => equal(entry(result, 'finished') ?? 1, 1)),
  match: matching('match'),
  ...named('search regex', matching('search')),
  ...named('version version_compare', versionTest),
  any: plain((value) => some(iterate(value), truth)),
  all: plain((value) => every(iterate(value), truth)),
  truthy: takes('convert_bool?', (value, [convert = false]) => isTruthy(value, convert)),
  falsy: takes('convert_bool?', (value, [convert = false]) => !isTruthy(value, convert)),
  ...named(
    'issubset subset',
    takes('b', (a, [b]) => isSubset(members(a), members(b))),
  ),
  ...named(
    'issuperset superset',
    takes('b', (a, [b]) => isSubset(members(b), members(a))),
  ),
  contains: takes('value', (container, [item]) => contains(container, item)),
  ...named(
    'isnan nan',
    plain((value) => value instanceof PyFloat && Number.isNaN(value.value)),
  ),
  ...named('is_dir directory', ofKind('directory')),
  ...named('is_file file', ofKind('file')),
  ...named('exists link_exists', ofKind('file', 'directory')),
  ...named(
    'is_abs abs',
    plain((path) => asPath(path).startsWith('/')),
  ),
  ...named('is_link link', hidden('a link')),
  ...named('is_mount mount', hidden('a mount point')),
  ...named(
    'is_same_file same_file',
    takes(
      'f2',
      (one, [other]) =>
        posix.normalize(asPath(one)) === posix.normalize(asPath(other)) ||
        new Unknown(`whether ${asPath(one)} is ${asPath(other)}`),
    ),
  ),
}
