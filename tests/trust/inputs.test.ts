import { spawnSync } from 'node:child_process'
import { existsSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { simulateTree, writeTree } from '../support/simulate'
import { phasecast, play, PROGRAM } from './support'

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

test('an ansible.cfg with a byte-order mark is refused, as Ansible refuses it', async () => {
  const files = { 'ansible.cfg': '\ufeff[defaults]\nroles_path=lib\n', 'site.yml': play('ping:') }
  await expect(simulateTree(files)).rejects.toThrow(/byte-order mark/)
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

test('a report that a full disk cuts short is an error', ({ skip }) => {
  skip(!existsSync('/dev/full'), 'this system has no /dev/full')
  const { status, stderr } = spawnSync(process.execPath, [PROGRAM, '--help'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  })
  expect([status, String(stderr)]).toEqual([2, 'phasecast: the output is incomplete: the disk is full\n'])
})

test.for([
  ['predict', 'site.yml', '-i', 'hosts', '--trace', './hosts'],
  ['bundle', 'export', 'site.yml', '-i', 'hosts', '-o', 'hosts'],
])('%s does not write over the inventory', (args) => {
  const folder = writeTree({ 'ansible.cfg': '', hosts: 'web1\n', 'site.yml': play('ping:') })
  expect(phasecast(folder, ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('Name another') })
  expect(readFileSync(join(folder, 'hosts'), 'utf8')).toBe('web1\n')
})
