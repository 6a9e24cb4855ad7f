import { describe, expect, test } from 'vitest'
import { Dialect } from '../../simulator/base/dialect'
import {
  hostsOfGroup,
  loadInventory,
  matchHosts,
  parseExtraVars,
  type Inventory,
  type Membership,
} from '../../simulator/inventory'
import { Loader } from '../../simulator/yaml'
import { memoryFiles, read, refusal, valuesOf } from './support'

/** The inventory as it stands before any play adds to it. */
const membershipOf = ({ hosts, groups }: Inventory): Membership => ({
  hostNames: () => [...hosts.keys()],
  groupNames: () => [...groups.keys()],
  hasHost: (name) => hosts.has(name),
  members: (group) => (groups.has(group) ? hostsOfGroup(group, groups) : undefined),
})

test('each value keeps its file, line and column', () => {
  const { hosts, groups } = read({ hosts: '[a]\r\n  h x=1 y="a b"\r\n[a:vars]\r\n z = 3.10\r\n' })
  expect(hosts.get('h')!.settings[1].span).toEqual({ file: '/hosts', line: 2, column: 9, endLine: 2, endColumn: 16 })
  expect(groups.get('a')!.settings[0]).toMatchObject({ typed: '3.10', span: { line: 4, column: 2, endColumn: 10 } })
})

test('a list with commas needs no file', () => {
  const { hosts, ofHost } = read({}, 'a:2222, b,')
  expect([[...hosts.keys()], ofHost('a')]).toEqual([['a', 'b'], { ansible_port: 2222 }])
})

test('a script or a plugin is never run, and the refusal says how to give its output', () => {
  for (const tree of [{ 'ec2.py': '#!/bin/sh\necho {}' }, { 'aws.yml': 'plugin: aws_ec2' }]) {
    expect(refusal(() => read(tree)).message).toMatch(/ansible-inventory -i .* --list/)
  }
  expect(refusal(() => read({ 'site/hosts': 'h', 'site/ec2.py': '#!/bin/sh' }, '/site')).message).toMatch(/script/)
})

test('in a folder, a file that Ansible would pass over is reported, and the others are read', () => {
  const { hosts, misreadings } = read({ 'site/README': 'Some words\n', 'site/hosts': 'h' }, '/site')
  expect([...hosts.keys()]).toEqual(['h'])
  expect(misreadings).toMatchObject([{ id: 'source-skipped', span: { file: '/site/README', line: 1 } }])
})

test('a folder with only hosts.ini says why nothing is read', () => {
  expect(refusal(() => read({ 'site/hosts.ini': 'h' }, '/site')).message).toMatch(/passes over hosts.ini/)
})

test.each([
  ['2.3.2', { octal: 8, commented: '1 # c' }],
  ['2.7.10', { octal: 8, commented: 1 }],
  ['2.9.13', { octal: '010', commented: 1 }],
])('literals are read as Ansible %s reads them', (version, values) => {
  const loader = new Loader(memoryFiles({ hosts: '[all:vars]\noctal=010\ncommented=1 # c' }))
  const { groups } = loadInventory(['/hosts'], loader, { dialect: new Dialect(version) })
  expect(valuesOf(groups.get('all')!.settings)).toEqual(values)
})

test('-e takes words, JSON, YAML and files', () => {
  const loader = new Loader(memoryFiles({ 'site/v.yml': '\nf: yes' }))
  const settings = parseExtraVars([`a=1 b="x y" c={{ d | e }}`, '{"j": 1e3}', '{y: [no]}', '@v.yml'], loader, '/site')
  expect(valuesOf(settings)).toEqual({ a: '1', b: 'x y', c: '{{ d | e }}', j: 1000, y: [false], f: true })
  expect([settings[1].span, settings[5].span]).toMatchObject([
    { file: '-e', column: 5 },
    { file: '/site/v.yml', line: 2 },
  ])
  for (const text of ['a="b', '[1]', '@absent']) refusal(() => parseExtraVars([text], loader, '/site'))
})

describe('a host pattern', () => {
  const membership = membershipOf(read({ hosts: 'z\n[web]\nw[1:3]\n[db]\nd1\nw1\n[both:children]\ndb\nweb\n' }))
  test.each([
    ['all', 'z d1 w1 w2 w3'],
    ['db:web', 'd1 w1 w2 w3'],
    ['!db,web', 'w2 w3'],
    ['&db', 'd1 w1'],
    ['web[-1],web[0]', 'w3 w1'],
    ['web[1:]', 'w2 w3'],
    ['web[0:1]', 'w1 w2'],
    ['*1', 'w1 d1'],
    ['w[!1]', 'w2 w3'],
    ['~[dz]', 'd1 w1 z'],
    ['absent', ''],
  ])('%s selects "%s"', (pattern, hosts) => expect(matchHosts(pattern, membership).join(' ')).toBe(hosts))
})
