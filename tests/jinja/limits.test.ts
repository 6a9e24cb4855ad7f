import fc from 'fast-check'
import { expect, test } from 'vitest'
import { AnsibleError, LimitError, Unsupported } from '../../simulator/base/errors'
import { templateText } from '../../simulator/jinja'
import { parseJson } from '../../simulator/values'
import { families, variables } from '../cases/jinja/real.js'
import { fuzz } from '../support/fuzz'
import { expression } from './expressions'
import { contextOf } from './support'

const doubled = '{% set ns = namespace(x=[1]) %}{% for i in range(60) %}{% set ns.x = [ns.x, ns.x] %}{% endfor %}'

test.each(
  [
    "{{ 'a' * 10**10 }}",
    '{{ [0] * 10**10 }}',
    "{{ '%1000000000d' % 1 }}",
    "{{ 'a'.center(10**10) }}",
    '{{ range(30) | permutations | list }}',
    '{% macro m(n) %}{{ m(n - 1) ~ m(n - 1) if n }}{% endmacro %}{{ m(60) }}',
    '{% set l = [] %}{{ l.append(l) }}{{ l }}',
    `${doubled}{{ ns.x }}`,
    `{{ 1${' + 1'.repeat(50_000)} }}`,
  ].map((source) => [source.slice(-70), source]),
)('%s is refused', (_, source) => {
  expect(() => templateText(source, contextOf())).toThrow(LimitError)
})

const values = parseJson(variables)

function neverCrashes(source, version) {
  try {
    templateText(source, contextOf(values, { version }))
  } catch (error) {
    if (![AnsibleError, LimitError, Unsupported].some((kind) => error instanceof kind)) throw error
  }
}

const version = fc.constantFrom('2.5.2', '2.9.13', '2.14.18')

test('no generated expression crashes', () => {
  fuzz(
    fc.property(expression, version, (source, dialect) => neverCrashes(`{{ ${source} }}`, dialect)),
    4000,
  )
})

test('no half-typed or spliced template crashes', () => {
  const template = fc.constantFrom(
    ...Object.values(families)
      .flat()
      .filter((source) => !source.includes('password_hash')),
  )
  const piece = fc
    .tuple(template, fc.nat(120), fc.nat(12))
    .map(([source, at, size]) => source.substr(at % source.length, size))
  const edited = fc
    .tuple(template, fc.nat(200), fc.nat(6), fc.oneof(piece, fc.string({ maxLength: 3 })))
    .map(
      ([source, at, cut, added]) =>
        source.slice(0, at % source.length) + added + source.slice((at % source.length) + cut),
    )
  fuzz(fc.property(edited, version, neverCrashes), 6000)
})
