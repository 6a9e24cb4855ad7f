import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fromJs, literalEval, pyRepr, toJs, UnsafeText, type Dict } from '../../simulator/values'
import { parseKeyValues } from '../../simulator/values/key-values'
import { dumpYaml, entrySpan, loadAllYaml, Loader, loadYaml, spanOf } from '../../simulator/yaml'
import { memoryFiles } from '../inventory/support'
import { fuzz } from '../support/fuzz'

describe('reading, as PyYAML does', () => {
  test.each([
    ['[yes, No, y, ON, ~, nULL]', "[True, False, 'y', True, None, 'nULL']"],
    ['[010, 08, 0b11, -0x1f, 1_0, 1:30, 12345678901234567890]', "[8, '08', 3, -31, 10, 90, 12345678901234567890]"],
    ['[1e3, 1.0e+3, 1., .5, -.inf, 1.2.3]', "['1e3', 1000.0, 1.0, 0.5, -inf, '1.2.3']"],
    ['[!!str 1, !!int "2", !!float 3]', "['1', 2, 3.0]"],
    ['{a: 1, b: 2, a: 3}', "{'a': 3, 'b': 2}"],
    ['- &a {x: 1, y: 1}\n- {z: 0, <<: [*a, {y: 2, w: 2}]}', "[{'x': 1, 'y': 1}, {'y': 1, 'w': 2, 'x': 1, 'z': 0}]"],
    ['a:\n  b: "one\ntwo"\n  c: [\n1,\n]', "{'a': {'b': 'one two', 'c': [1]}}"],
    ['a:\t[1]#c', "{'a': [1]}"],
    ['a: |\n  unended', "{'a': 'unended'}"],
    ['\ufeffa: |\r\n  x\r\n', "{'a': 'x\\n'}"],
    ['a:\n>-\n  x\nb: 1', "{'a': 'x', 'b': 1}"],
    ['# nothing', 'None'],
  ])('%j', (text, value) => expect(pyRepr(loadYaml(text, 'f'))).toBe(value))

  test('several documents and !unsafe', () => {
    expect(loadAllYaml('1\n---\n!unsafe "{{"', 'f')).toEqual([1, new UnsafeText('{{')])
  })
})

test('places are true after a line that is indented too little', () => {
  const tasks = loadYaml('- a: "x\ny"\n-\n  name: n\n  when:\n  with: [1, 2] # c\n', 'f') as Dict[]
  expect(spanOf(tasks[1])).toEqual({ file: 'f', line: 4, column: 3, endLine: 6, endColumn: 15 })
  expect(entrySpan(tasks[1], 'when')).toMatchObject({ line: 5, column: 3, endColumn: 8 })
})

test('a file is parsed again only when it has changed', () => {
  const parsed = new Map()
  const load = (text: string) => new Loader(memoryFiles({ f: text }), { parsed }).load('/f')
  const first = load('a: 1')
  expect(load('a: 1')).toBe(first)
  expect(toJs(load('a: 2'))).toEqual({ a: 2 })
})

describe('writing, as PyYAML does', () => {
  const value = { b: [1, { c: 'no' }], a: { d: null, e: 'x:y' } }
  test.each([
    [value, {}, "a:\n  d: null\n  e: x:y\nb:\n- 1\n- c: 'no'\n"],
    [value, { flowStyle: null }, "a: {d: null, e: 'x:y'}\nb:\n- 1\n- {c: 'no'}\n"],
    [value, { indent: 4, explicitStart: true }, "---\na:\n    d: null\n    e: x:y\nb:\n- 1\n-   c: 'no'\n"],
    ['word', {}, 'word\n...\n'],
    [{ a: 'one two three four' }, { width: 10 }, 'a: one two three\n  four\n'],
    [['a\nb', 'é'], {}, `- 'a\n\n  b'\n- "\\xE9"\n`],
  ])('%j with %j', (data, options, text) => expect(dumpYaml(fromJs(data), options)).toBe(text))

  test('a set, which a colon left out of an INI dict makes, is dumped with its tag', () => {
    const set = literalEval("{'a' 'b'}")!
    expect(dumpYaml(new Map([['k', set]]), { indent: 4 })).toBe('k: !!set\n    ab: null\n')
    expect(dumpYaml(new Map([['k', [set]]]), { flowStyle: null })).toBe('k:\n- !!set {ab: null}\n')
  })

  test('what is written reads back the same', () => {
    const text = fc.string({ unit: fc.constantFrom(...' \n\t:#-\'"\\é1.', 'word', 'yes'), maxLength: 20 })
    const data = fc.array(fc.oneof(text, fc.integer(), fc.dictionary(text, fc.array(text), { noNullPrototype: true })))
    const options = fc.record({
      flowStyle: fc.constantFrom(true, false, null),
      width: fc.constantFrom(10, 80),
      allowUnicode: fc.boolean(),
    })
    const property = fc.property(data, options, (data, options) => {
      expect(toJs(loadYaml(dumpYaml(fromJs(data), options), 'f'))).toEqual(data)
    })
    fuzz(property, 300)
  })
})

test.each([
  [`a=1 b="x y" c={{ d | e('f g') }} free`, false, { a: '1', b: 'x y', c: "{{ d | e('f g') }}", _raw_params: 'free' }],
  ['echo  a=1\nls chdir=/tmp', true, { chdir: '/tmp', _raw_params: 'echo  a=1\nls' }],
  ['a=x\\ty b\\=c', false, { a: 'x\ty', _raw_params: 'b=c' }],
])('%j is split as by parse_kv', (text, checkRaw, options) => {
  expect(toJs(parseKeyValues(text, checkRaw))).toEqual(options)
})
