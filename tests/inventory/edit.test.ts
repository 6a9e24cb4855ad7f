import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { editInventory, type InventoryChange } from '../../simulator/inventory/edit'
import { fromJs } from '../../simulator/values'
import { fuzz } from '../support/fuzz'
import { dialect, edited, memoryFiles, read, refusal, type Tree } from './support'

const change = (tree: Tree, ...changes: InventoryChange[]) =>
  edited(tree, editInventory(changes, { sources: [`/${Object.keys(tree)[0]}`], files: memoryFiles(tree), dialect }))

const host = (name: string) => ({ kind: 'host', name }) as const
const group = (name: string) => ({ kind: 'group', name }) as const
const set = (owner, name: string, value: unknown): InventoryChange => ({
  kind: 'set',
  owner,
  name,
  value: fromJs(value),
})

describe('in INI', () => {
  test.each<[string, string, InventoryChange, string]>([
    [
      'a value keeps its quotes and comment',
      '[a]\n[a:vars]\nx = "1a" # why\n',
      set(group('a'), 'x', 'b'),
      '[a]\n[a:vars]\nx = "b" # why\n',
    ],
    ['a version stays text', '[a]\r\nh\r\n', set(group('a'), 'v', '3.10'), '[a]\r\nh\r\n\r\n[a:vars]\r\nv="3.10"\r\n'],
    [
      'a host variable goes before the comment',
      'h a=1 # c',
      set(host('h'), 'l', { k: 'v' }),
      `h a=1 l="{'k': 'v'}" # c`,
    ],
    [
      'a range is split around the host',
      'n[01:05].x a=1\n',
      set(host('n02.x'), 'a', 2),
      'n01.x a=1\nn02.x a=2\nn[03:05].x a=1\n',
    ],
    ['a later line overrules a range', 'n[1:3] a=1\n[b]\nn2\n', set(host('n2'), 'a', 2), 'n[1:3] a=1\n[b]\nn2 a=2\n'],
    [
      'a host keeps its variables when it leaves a group',
      '[a]\nh x=1\n[b]\nh\n',
      { kind: 'remove-host', host: 'h', group: 'a' },
      '[a]\n[b]\nh x=1\n',
    ],
    [
      'a new group gets a section and a parent',
      '[p:children]\na\n\n[a]\nh',
      { kind: 'add-group', group: 'nfs', parent: 'p' },
      '[p:children]\na\nnfs\n\n[a]\nh\n\n[nfs]\n',
    ],
    [
      'a rename leaves a range whole',
      'n[1:3] a=1\n[all:vars]\na=2\n',
      { kind: 'rename', name: 'a', to: 'b' },
      'n[1:3] b=1\n[all:vars]\nb=2\n',
    ],
    [
      'an override replaces every setting and reaches the other hosts',
      '[a]\nn[1:2] x=1\nh\n[a:vars]\ny=1\n',
      { kind: 'assign', name: 'x', value: 5 },
      '[a]\nn[1:2] x=5\nh\n[a:vars]\ny=1\nx=5\n',
    ],
    [
      'a renamed host keeps its port and its place',
      'n[1:2]:22\n[b]\nn1 x=1\n',
      { kind: 'rename-host', host: 'n1', to: 'm' },
      'm:22\nn2:22\n[b]\nm x=1\n',
    ],
  ])('%s', (_, before, wanted, after) => expect(change({ hosts: before }, wanted).hosts).toBe(after))
})

describe('in YAML', () => {
  test('new entries take the indentation that is there', () => {
    const before = 'all:\n    hosts:\n        h: # first\n    vars: {a: 1}\n'
    const after = change({ 'hosts.yml': before }, set(host('h'), 'v', '3.10'), set(group('all'), 'b', [1]), {
      kind: 'add-host',
      host: 'i',
      group: 'all',
    })
    expect(after['hosts.yml']).toBe(
      "all:\n    hosts:\n        h: # first\n          v: '3.10'\n        i:\n    vars: {a: 1, b: [1]}\n",
    )
  })

  test('a variable is changed in the vars file that wins', () => {
    const tree = { hosts: '[a]\nh\n[a:vars]\nx=1\n', 'group_vars/a.yml': 'x: 2 # why\ny: 3\n' }
    expect(change(tree, set(group('a'), 'x', 'no'))).toEqual({ ...tree, 'group_vars/a.yml': "x: 'no' # why\ny: 3\n" })
  })

  test('an edit that an anchor would carry to another host is refused', () => {
    const tree = { 'hosts.yml': 'all:\n  hosts:\n    h: &same\n      x: 1\n    i: *same\n' }
    expect(refusal(() => change(tree, set(host('h'), 'x', 2))).message).toMatch(/by hand/)
  })
})

test('a name that would be read as something else is refused', () => {
  expect(refusal(() => change({ hosts: 'h' }, { kind: 'add-host', host: 'a b=1', group: 'g' })).message).toMatch(
    /name of a host/,
  )
})

const SAMPLES: Tree[] = [
  {
    hosts: `# top\nsolo:22\n[p:children]\na\n[p:vars]\nx=1 # one\n[a]\nr[1:2]n[a:c] x=1 y="a b" # two\n[b]\nr1nb y=2\nsolo`,
    'host_vars/solo.yml': 'y: [1]\n',
  },
  {
    'hosts.yml':
      '# top\np:\n  vars:\n    x: 1 # one\n  children:\n    a:\n      hosts:\n        r[1:2]n[a:c]:\n          x: 1\n          y: |\n            a b\n# two\nb:\n  hosts:\n    r1nb:\n    solo: {y: 2}',
  },
  {
    'hosts.yml':
      '# top\r\np: {children: {a: {hosts: {"r[1:2]n[a:c]": {x: 1}, solo: }}}} # one\r\nb:\r\n  hosts: {}\r\n# two\r\n',
  },
  {
    'hosts.json': JSON.stringify(
      { p: { children: { a: { hosts: { 'r[1:2]n[a:c]': { x: 1 }, solo: null } } } }, b: null },
      null,
      2,
    ),
  },
]

test('any run of edits reads back as meant and keeps the comments', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1. #;"\'\\=:[{é\n', 'True', '3.10', '{{ x }}'), maxLength: 5 })
  const value = fc.oneof(
    text,
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
    fc.array(text, { maxLength: 2 }),
    fc.record({ k: text }, { noNullPrototype: true }),
  )
  const [hosts, groups, names] = [
    fc.constantFrom('r1nb', 'r2na', 'r2nc', 'solo'),
    fc.constantFrom('a', 'b', 'c', 'all'),
    fc.constantFrom('x', 'y', 'z'),
  ]
  const step = fc.record({
    kind: fc.constantFrom('set', 'set', 'assign', 'unset', 'add-host', 'remove-host', 'add-group'),
    onHost: fc.boolean(),
    host: hosts,
    group: groups,
    name: names,
    value,
  })

  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    fc.array(step, { minLength: 1, maxLength: 4 }),
    (sample, steps) => {
      let tree = sample
      const changes: InventoryChange[] = []
      for (const step of steps) {
        const owner = step.onHost ? host(step.host) : group(step.group)
        if (step.kind === 'set' && step.onHost && !read(tree).hosts.has(step.host)) continue
        const parent = step.group === 'all' ? undefined : 'p'
        changes.push({ ...step, owner, parent, value: fromJs(step.value) } as InventoryChange)
        tree = change(tree, changes.at(-1)!)

        const after = read(tree)
        const values = () => (step.onHost ? after.ofHost(step.host) : after.ofGroup(step.group))
        if (step.kind === 'set') expect(values()[step.name]).toEqual(step.value)
        if (step.kind === 'add-host') expect(after.groups.get(step.group)!.hosts).toContain(step.host)
        if (step.kind === 'remove-host') expect(after.groups.get(step.group)?.hosts ?? []).not.toContain(step.host)
      }
      expect(change(sample, ...changes)).toEqual(tree)
      if (String(Object.values(sample)[0]).includes('# top')) expect(Object.values(tree)[0]).toContain('# top')
    },
  )
  fuzz(property, 600)
})

test.for<[InventoryChange, string[]]>([
  [{ kind: 'add-host', host: 'c', group: 'web' }, ['a1', 'a2', 'a3', 'b', 'c']],
  [{ kind: 'remove-host', host: 'b', group: 'web' }, ['a1', 'a2', 'a3']],
  [{ kind: 'remove-host', host: 'a2', group: 'web' }, ['a1', 'a3', 'b']],
])('hosts in brackets that have no values take the edit %j', ([edit, hosts]) => {
  const tree = change({ 'hosts.yml': 'web: {hosts: {"a[1:3]": , b: }}\n' }, edit)
  expect(read(tree).groups.get('web')!.hosts).toEqual(hosts)
})
