import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expandLimit } from '../../simulator/inventory'
import { readConfig } from '../../simulator/playbook'
import { formatEvent, importLog, storedRuns } from '../../simulator/recording'
import { readSite } from '../../simulator/world'
import { Loader } from '../../simulator/yaml'
import { edited, memoryFiles, read, refusal } from '../inventory/support'
import { simulateTree, writeTree } from '../support/simulate'
import { phasecast, play } from './support'

const on = (...patterns: string[]) => patterns.map((hosts) => `- {hosts: ${hosts}, tasks: [ping: ]}\n`).join('')

test.for([
  ['is empty', '', on('all')],
  ['has other groups', '[db]\nx\n', on('localhost', 'web')],
  ['has neither masters nor nodes', '[master]\nx\n', on('all', 'masters', 'nodes')],
])('an inventory that %s is no pass', async ([, hosts, site]) => {
  const { verdict } = await simulateTree({ hosts: hosts!, 'site.yml': site! })
  expect([verdict.outcome, verdict.findings[0]?.id]).toEqual(['at-risk', 'no-host-matched'])
})

test.for([
  ['for the control host alone', '', on('localhost')],
  ['with a play for a group that is optional', '[web]\nx\n', on('web', 'lb')],
])('a playbook %s passes', async ([, hosts, site]) => {
  expect((await simulateTree({ hosts: hosts!, 'site.yml': site! })).verdict.outcome).toBe('pass')
})

test.for<[string, string, number, RegExp]>([
  ['a byte-order mark', '\ufeff[defaults]\nforks=7\n', 1, /byte-order mark/],
  ['CR for line ends', '[defaults]\rforks=7\r', 1, /CR alone/],
  ['no header', '# mine\nforks=7\n', 2, /before any header/],
  ['an unclosed header', '[defaults\nforks=7\n', 1, /no closing/],
  ['a name alone', '[defaults]\nforks\n', 2, /name = value/],
  ['a merge marker', '[defaults]\n<<<<<<< HEAD\n', 2, /Git merge/],
  ['a comment after a number', '[defaults]\nforks = 7 # more\n', 2, /part of the number/],
  ['quotes around a folder', '[defaults]\nroles_path = "lib"\n', 2, /will not find .*lib/],
])('an ansible.cfg with %s is refused with its line and cause', async ([, config, line, message]) => {
  const files = { 'ansible.cfg': config, 'lib/a/tasks/main.yml': '', 'site.yml': '- {hosts: all, roles: [a]}' }
  await expect(simulateTree(files)).rejects.toMatchObject({ span: { line }, message: expect.stringMatching(message) })
})

test.for([
  '[defaults]\r\nForks: 7 ; more\r\n',
  '  [defaults]\n  forks\t= 7 \n',
  '[DEFAULT]\nforks=7\n[defaults]\n',
  '[defaults]\nforks=\n  7\n[other]\nforks=8',
])('the ansible.cfg %j is read as Ansible reads it', (config) => {
  expect(readConfig(memoryFiles({ 'ansible.cfg': config }), '/').setting('forks')).toBe('7')
})

const limitOf = (limit: string, text: string) => expandLimit(limit, new Loader(memoryFiles({ 'a b': text })), '/')

test('a file for --limit has a term on each line, and may stand among other terms', () => {
  expect(limitOf('db,@a b', '# not web3\r\nweb1 \r\n\r\n!web2\r\n')).toBe('db,web1,!web2')
})

test.for<[string, RegExp]>([
  ['\ufeffweb1\nweb2', /byte-order mark/],
  ['web1,web2', /not one host/],
  ['"web1"', /quotes/],
  ['# none\n', /names no host/],
])('the file %j for --limit is refused with its cause', ([text, message]) => {
  expect(() => limitOf('@a b', text)).toThrow(message)
})

const SAVED: Record<string, (text: string) => Buffer> = {
  'CR for line ends': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'a byte-order mark and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
}

test.for(Object.keys(SAVED))('facts, lists, logs and recordings are read with %s', (form) => {
  const save = SAVED[form]!
  const files = memoryFiles({ facts: save('{"*":\n{"a": "é"}}\n'), images: save('# ours\na.b/c:1\na.b/d:2\n') })
  const site = readSite(files, { facts: ['/facts'], images: '/images' })
  expect([site.statedFacts('web1').get('a'), ...site.images!.images]).toEqual(['é', 'a.b/c:1', 'a.b/d:2'])
  const runs = importLog([save('PLAY [a] ***\n\nTASK [é] ***\nok: [web1]\n')], 'log')
  expect(runs.flat()).toContainEqual(expect.objectContaining({ event: 'task', name: 'é' }))
  const stored = runs.flat().map(formatEvent).join('')
  expect(storedRuns(save(stored), 'recording')?.flat().map(formatEvent).join('')).toBe(stored)
})

test.for<[string, number, RegExp]>([
  ['\n', 1, /empty/],
  ['{"*": {\n"ansible_memtotal_mb": "16384"}}', 2, /ansible_memtotal_mb must be a number/],
  ['a:\n  ansible_mounts:\n  - {mount: /, size_available: 40 GB}', 3, /size_available must be a number/],
])('the facts %j are refused, and do not decide a verdict', ([facts, line, message]) => {
  const error = refusal(() => readSite(memoryFiles({ facts }), { facts: ['/facts'] }))
  expect(error).toMatchObject({ span: { line }, message: expect.stringMatching(message) })
})

test.for(['=', ':', ':\xa0'])('"x%sy" in place of a mapping is named and repaired', (separator) => {
  const trees = [
    { 'hosts.yml': `all:\n  hosts:\n    a:\n      x${separator}y\n` },
    { hosts: 'a', 'host_vars/a': `x${separator}y\n` },
  ]
  for (const tree of trees) {
    const { fix } = refusal(() => read(tree).ofHost('a'))
    expect(read(edited(tree, fix!.edits)).ofHost('a')).toEqual({ x: 'y' })
  }
})

test('an empty recording is refused, and damaged lines in one are listed as an assumption', async () => {
  const [start, ...rest] = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'), 'utf8').split('\n')
  const folder = writeTree({ empty: '\n', damaged: [start, '{"event":"res', '{"event":"result"}', ...rest].join('\n') })
  const predict = (name: string) => simulateTree({ 'site.yml': play('ping:') }, { recordings: [join(folder, name)] })
  await expect(predict('empty')).rejects.toThrow(/empty is empty/)
  expect(JSON.stringify((await predict('damaged')).verdict.assumptions)).toContain('2 unreadable lines')
})

test.for<[string, Buffer, Buffer]>([
  ['UTF-16', Buffer.from('\ufeff# 中é\nweb1\n', 'utf16le'), Buffer.from('# 中é\nweb1\n')],
  ['Latin-1', Buffer.from('# café\xa0!\n[web\nweb1\n', 'latin1'), Buffer.from('# café\xa0!\n[web]\nweb1\n', 'latin1')],
])('fix repairs an inventory in %s that Ansible refuses, and keeps what it was', ([, hosts, repaired]) => {
  const folder = writeTree({ hosts, 'site.yml': play('ping:') })
  expect(phasecast(folder, 'fix', 'site.yml', '-i', 'hosts', '--apply', '1').status).toBe(0)
  expect(['hosts', '.hosts.before-fix'].map((name) => readFileSync(join(folder, name)))).toEqual([repaired, hosts])
})

test('accents, spaces and commas in paths change nothing', () => {
  const folder = writeTree({
    'où, çà/ansible.cfg': '',
    'où, çà/si te.yml': play('fail: {msg: "{{ x }}"}'),
    'été 1,2/hosts': 'web1\n',
    'été 1,2/group_vars/all.yml': 'x: déjà vu\n',
  })
  const { status, stdout } = phasecast(folder, 'predict', 'où, çà/si te.yml', '-i', 'été 1,2/hosts')
  expect(status).toBe(1)
  expect(stdout).toMatch(/déjà vu[^]*été 1,2\/group_vars\/all.yml:1/)
})
