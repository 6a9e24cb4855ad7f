import { expect, test } from 'vitest'
import { Unsupported } from '../../simulator/base/errors'
import { referencedNames, renderFile, templateText } from '../../simulator/jinja'
import { dict, LazyMapping } from '../../simulator/values'
import { contextOf, outcomeOf } from './support'

class Hosts extends LazyMapping {
  typeName = 'HostVars'
  constructor(readonly entries) {
    super()
  }
  get = (key) => this.entries.get(key)
  has = (key) => this.entries.has(key)
  keys = () => [...this.entries.keys()]
}

test('a variable is read once, and only where evaluation reaches it', () => {
  const context = contextOf({ a: 1, b: 2, c: 3 })
  expect(templateText('{{ a + a if c else b }}', context)).toBe('2')
  expect(context.reads).toEqual(['c', 'a'])
})

test('a list that would come back the same is the same object', () => {
  const list = [dict({ a: 'x' })]
  expect(templateText('{{ list | default([]) }}', contextOf({ list }))).toBe(list)
})

test('a lazy mapping that is printed becomes a dict', () => {
  expect(templateText('{{ [hosts] }}', contextOf({ hosts: new Hosts(dict({ a: 1 })) }))).toEqual([dict({ a: 1 })])
})

test('a template changes only its own copies', () => {
  const shared = [1]
  const context = contextOf({ list: shared, hosts: new Hosts(dict({ a: shared })) }, { lookup: () => shared })
  const source = "{{ list.append(2) }}{{ hosts.a.append(3) }}{{ q('x').append(4) }}{{ list }}"
  expect(templateText(source, context)).toEqual([1, 2])
  expect(() => templateText("{{ list['app' ~ 'end'](2) }}", context)).toThrow(Unsupported)
  expect(shared).toEqual([1])
})

test('templates include, import and extend one another', () => {
  const files = {
    row: '<{{ x }}>',
    macros: '{% macro twice(a) %}{{ a }}{{ a }}{{ x | default("") }}{% endmacro %}',
    base: '[{% block a %}A{% endblock %}{% block b %}B{% endblock %}]',
  }
  const render = (source) => renderFile(source, contextOf({ x: '!' }, { loadTemplate: (name) => files[name] }))
  expect(render('{% for x in [1, 2] %}{% include ["absent", "row"] %}{% endfor %}')).toBe('<1><2>')
  expect(render('{% import "macros" as m %}{{ m.twice(1) }}')).toBe('11')
  expect(render('{% from "macros" import twice as t with context %}{{ t(1) }}')).toBe('11!')
  expect(render('{% extends "base" %}lost{% block b %}{{ super() }}{{ x }}{% endblock %}')).toBe('[AB!]')
})

test("the tree's filters win over the built-in ones", () => {
  const treeFilter = (name) => (name === 'upper' ? () => 'mine' : undefined)
  expect(templateText("{{ ['a'] | map('upper') | first }}", contextOf({}, { treeFilter }))).toBe('mine')
})

test.each(['community.general.dict_kv', 'urlize'])('the filter %s is named as unsupported', (name) => {
  expect(() => templateText(`{{ 1 | ${name} }}`, contextOf())).toThrow(`cannot simulate the filter '${name}'`)
})

test('a built-in filter may be called by its full name', () => {
  expect(templateText('{{ "yes" | ansible.builtin.bool }}', contextOf())).toBe(true)
})

// Each result is that of Ansible 2.7.10 on Python 2.7.
test.each([
  ['{{ result | changed }}', { value: 'true' }],
  ["{{ 'v3.9' | version_compare('3.9', '>=') }}", { value: 'true' }],
  ["{{ 'a' < 1 }}", { value: 'false' }],
  ["{{ d.has_key('a') }}", { value: 'true' }],
  ['x{{ words[:1] }}', { value: `"x[u'b']"` }],
  ['{{ words | unique | length }}', { value: '"4"' }],
  ['{{ nope.a.b | default(1) }}', { undefined: "'nope' is undefined" }],
])('%s follows an older Ansible on Python 2', (template, expected) => {
  expect(outcomeOf(template, '2.7.10')).toEqual(expected)
})

test("a template's names leave out its own", () => {
  const source = '{% set a = b %}{% for c in range(d) %}{{ a }}{{ c }}{{ loop.index }}{{ e.f }}{% endfor %}'
  expect(referencedNames(source)).toEqual(['b', 'd', 'e'])
})
