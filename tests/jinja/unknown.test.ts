import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AnsibleError } from '../../simulator/base/errors'
import { evaluateCondition, renderFile, templateText } from '../../simulator/jinja'
import { dict, findUnknown, parseJson, pyRepr, Unknown } from '../../simulator/values'
import { variables } from '../cases/jinja/real.js'
import { fuzz } from '../support/fuzz'
import { expression } from './expressions'
import { contextOf } from './support'

const u = new Unknown('a test')
const context = () => contextOf({ u, list: [1, u], map: dict({ a: 1, b: u }) })

test.each([
  ['false and u', false],
  ['u and false', false],
  ['u or true', true],
  ['u and true', u],
  ['not u', u],
  ['u is defined', true],
  ['u.a is defined', u],
  ['map[u] is undefined', u],
  ['(nope if u else 1) is defined', u],
  ['list[map] is defined', u],
  ['[u, nope] is any', u],
  ['map.b is defined', true],
  ['u.a.b | int > 1', u],
  ['u and nope', u],
  ['"text" % u', u],
  ['1 in list', true],
  ['2 in list', u],
  ['list | length == 2', true],
  ['list == [2, 2]', false],
  ['map.a == 1', true],
  ['list | select("eq", 5) | list', u],
  ['(1 if u else 1)', true],
  ['true | ternary(1, u)', true],
])('the condition %s follows three-valued logic', (source, expected) => {
  expect(evaluateCondition(source, context())).toEqual(expected)
})

test('a container that holds an unknown value stays a container', () => {
  expect(templateText('{{ list + [u | upper] }}', context())).toEqual([1, u, u])
  expect(templateText('{{ map | combine({"c": 3}) }}', context())).toEqual(dict({ a: 1, b: u, c: 3 }))
  expect(templateText('{{ list | map("string") | list }}', context())).toEqual(['1', u])
})

test.each(['a{{ u }}', 'a{{ list }}', '{{ map | to_json }}', '{{ map | to_yaml }}', '{% for x in u %}{% endfor %}'])(
  'the text of %s is unknown',
  (source) => expect(templateText(source, context())).toBe(u),
)

test('an undefined variable after an unknown one still fails', () => {
  expect(() => templateText('{{ u }}{{ nope }}', context())).toThrow()
})

test('a file keeps its known text around a placeholder', () => {
  expect(renderFile('a: {{ u }}\nb: {{ map.a }}\n', context(), { placeholder: () => '?' })).toBe('a: ?\nb: 1\n')
})

test('hiding a value makes a result unknown or leaves it as it was', () => {
  const known = parseJson(variables)
  const hidden = new Map([
    ...known,
    ['n', u],
    ['s', u],
    ['words', ['b', u, 'a', 'c']],
    ['d', new Map([...known.get('d'), ['a', u]])],
  ])
  const outcome = (source, values) => {
    try {
      return templateText(`{{ [${source}] }}`, contextOf(values))
    } catch (error) {
      if (error instanceof AnsibleError) return error
      throw error
    }
  }
  const property = fc.property(expression, (source) => {
    const [truth, guess] = [outcome(source, known), outcome(source, hidden)]
    // `unknown or true` is given as true, though Python would give the unknown value itself.
    if (truth instanceof AnsibleError || / (and|or) /.test(source)) return
    // Python lets a text with no placeholder take a mapping or an undefined value, which nobody writes on purpose.
    if (guess instanceof AnsibleError && source.includes(' % ') && !/%[^ ]/.test(source)) return
    expect(guess).not.toBeInstanceOf(AnsibleError)
    if (!findUnknown(guess)) expect(pyRepr(guess)).toBe(pyRepr(truth))
  })
  fuzz(property, 5000)
})
