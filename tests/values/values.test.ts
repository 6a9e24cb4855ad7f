import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AnsibleError } from '../../simulator/base/errors'
import * as values from '../../simulator/values'

const { compileRegex, dumpJson, equals, fromJs, literalEval, parseJson, PyFloat, pyRepr, shellSplit, Unknown } = values

const data = fc.jsonValue({ stringUnit: 'grapheme' }).map((json) => parseJson(JSON.stringify(json)))
const seeded = { seed: 1, numRuns: 500 }

test('repr reads back as the same value', () => {
  fc.assert(
    fc.property(data, (value) => pyRepr(literalEval(pyRepr(value))) === pyRepr(value)),
    seeded,
  )
})

test('JSON reads back as the same value', () => {
  fc.assert(
    fc.property(data, (value) => pyRepr(parseJson(dumpJson(value, { indent: 2 }))) === pyRepr(value)),
    seeded,
  )
})

test('quoted words split back into the same words', () => {
  const property = fc.property(fc.array(fc.string()), (words) => {
    expect(shellSplit(words.map(values.shellQuote).join(' '))).toEqual(words)
  })
  fc.assert(property, seeded)
})

test('no text crashes a parser', () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}(),:\'"\\ #-+.01exuU?P<>*^$\n') })
  const property = fc.property(
    text,
    fc.constantFrom(literalEval, parseJson, shellSplit, compileRegex),
    (source, parse) => {
      try {
        parse(source)
      } catch (error) {
        if (!(error instanceof AnsibleError) && !error.what) throw error
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 5000 })
})

test.each([
  ['3.10', new PyFloat(3.1)],
  ['0x1f', 31],
  ["u'a' 'b'", 'ab'],
  ['1 # one', 1],
  ['010', undefined],
  ['true', undefined],
  ['1.2.3', undefined],
  ['1 + 1', undefined],
])('the literal %s is read as Python 3 reads it', (text, expected) => {
  expect(literalEval(text)).toEqual(expected)
})

test('Python 2 reads a leading zero as octal', () => {
  expect(literalEval('010', { python2: true })).toBe(8)
})

test('a comment ends a shell line even inside a word', () => {
  expect(shellSplit('a="b #c" d#e f', { comments: true })).toEqual(['a=b #c', 'd'])
})

test("a pattern's $ matches before a final newline only", () => {
  expect(['a\n', 'a\n\n', 'a\r'].map((text) => compileRegex('a$').test(text))).toEqual([true, false, false])
})

test('the layers above can print and compare a value that holds an unknown one', () => {
  const list = fromJs([1, new Unknown('a test')])
  expect([pyRepr(list), dumpJson(list), equals(list, [1, 2])]).toEqual(['[1, <unknown>]', '[1, "<unknown>"]', false])
})
