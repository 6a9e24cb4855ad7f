import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError, LimitError } from '../../simulator/base/errors'
import { fuzz } from '../support/fuzz'
import { edited, read, refusal } from './support'

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n')

test.each([
  ['ranges that multiply', { hosts: 'a[1:999]b[1:999]c[1:999]' }],
  ['a huge range in YAML', { hosts: 'all:\n  hosts:\n    node[1:99999999]:' }],
  ['too many hosts', { hosts: 'a[1:30000]\nb[1:30000]' }],
])('the limits refuse %s', (_, tree) => expect(refusal(() => read(tree))).toBeInstanceOf(LimitError))

test('2,000 hosts are well within them', () => {
  const { hosts } = read({ hosts: `[nodes]\n${lines(2000, (index) => `n${index} labels="{'rack': ${index}}"`)}` })
  expect(hosts.size).toBe(2000)
})

test.for(['x=1\ny: 2\n', 'x:1\ny: 2\n', 'x: "1",\ny: 2\n', '// c\ny: 2\n', '– a\ny: 1\n', ''])(
  'a very long line after %j does not hang the search for the slip',
  (lead) => {
    for (const filler of ['a', ' ', "'a' "]) {
      const tree = { hosts: 'h', 'host_vars/h': `${lead}${filler.repeat(400_000)}b\n` }
      expect(refusal(() => read(tree)).span).toBeDefined()
    }
  },
)

const SAMPLES = [
  `# c\n[p:children]\na\n[p:vars]\nx=[{'k': "v"}] # c\n[a]\nn[1:2]:22 y='a b'\n`,
  `all:\n  vars: &v\n    x: [1, {k: "v"}]\n    y: |\n      t\n  children:\n    a:\n      vars: {<<: *v}\n      hosts:\n        n[1:2]: {y: !unsafe t}\n`,
  `{"a": {"hosts": ["n"], "vars": {"x": 1}, "children": ["b"]}, "_meta": {"hostvars": {"n": {"y": 2}}}}`,
]
const TYPED = [
  ...`[]{}()'"\\#;:=,-?*&!|>%@ \t\r\n\0\f\xa0\ufeff“0a`,
  '---',
  '<<<<<<< a\n',
  '=======\n',
  '!vault ',
  ':vars]',
  '{{',
  '',
]

test('half-typed text is read or refused with a line, and its fix can be applied', () => {
  const typing = fc.array(fc.tuple(fc.nat(200), fc.nat(3), fc.constantFrom(...TYPED)), { maxLength: 5 })
  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    typing,
    fc.nat(400),
    fc.boolean(),
    (sample, keys, length, isVars) => {
      const text = keys
        .reduce((text, [at, removed, typed]) => text.slice(0, at) + typed + text.slice(at + removed), sample)
        .slice(0, length)
      const tree = isVars ? { hosts: 'h', 'host_vars/h': text } : { hosts: text }
      let found
      try {
        found = read(tree).misreadings
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        found = [error]
      }
      for (const { span, fix } of found) {
        expect(span.line).toBeLessThanOrEqual(text.split(/\r|\n/).length)
        if (fix) expect(edited(tree, fix.edits)).not.toEqual(tree)
      }
    },
  )
  fuzz(property, 4000)
})
