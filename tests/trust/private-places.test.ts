import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import script from '../../electron/service/runs/private-places.sh?raw'
import { realVersion } from '../support/real-ansible'
import { writeTree } from '../support/simulate'
import { optionsIn, play, PROGRAM } from './support'

const modeOf = (path: string) => (statSync(path).mode & 0o7777).toString(8)

/** A home folder in which Ansible has been run by hand. */
function usedHome(files: Record<string, string>) {
  const home = writeTree({ 'tree/site.yml': play('debug:'), 'old.log': 'earlier\n', 'facts/web1': '{}', ...files })
  chmodSync(join(home, 'old.log'), 0o644)
  chmodSync(join(home, 'facts'), 0o755)
  return home
}

const prepare = (home: string, environment = {}) =>
  spawnSync('sh', ['-c', `${script}\nmake_private_places`], {
    cwd: join(home, 'tree'),
    env: { PATH: process.env.PATH, HOME: home, ...environment },
    encoding: 'utf8',
  })

const cache = (path: string) => `fact_caching = jsonfile\nfact_caching_connection = ${path}\n`

test.for([
  ['as in openshift-ansible', { 'tree/ansible.cfg': `log_path = ~/old.log\n${cache('$HOME/facts')}` }],
  ['with CRLF and a comment', { 'tree/ansible.cfg': `log_path: \${HOME}/old.log ; mine\r\n${cache('~/facts\r')}` }],
  ['in the home folder, from there', { '.ansible.cfg': `log_path = old.log\n${cache('facts')}` }],
  [
    'in the environment, which outranks the file',
    { 'tree/ansible.cfg': `log_path = ~/unused.log\n${cache('~/unused')}` },
    { ANSIBLE_LOG_PATH: '../old.log', ANSIBLE_CACHE_PLUGIN_CONNECTION: '~/facts' },
  ],
])('a log and a fact cache that others could read are closed to them when named %s', ([, files, environment]) => {
  const home = usedHome(files)
  expect(prepare(home, environment).stdout.match(/only you can read/g)).toHaveLength(2)
  expect(['old.log', 'facts'].map((name) => modeOf(join(home, name)))).toEqual(['600', '700'])
  expect(readFileSync(join(home, 'old.log'), 'utf8')).toBe('earlier\n')
  expect(prepare(home, environment)).toMatchObject({ status: 0, stdout: '' })
})

test('a folder outside the home is left as it is, with a warning', () => {
  const shared = writeTree({})
  chmodSync(shared, 0o1777)
  expect(prepare(usedHome({ 'tree/ansible.cfg': cache(shared) })).stdout).toContain('which others can read')
  expect(modeOf(shared)).toBe('1777')
})

test('a device is no log, and the address of a cache server is no folder', () => {
  const home = usedHome({
    'tree/ansible.cfg': 'log_path = /dev/null\nfact_caching = redis\nfact_caching_connection = localhost:6379\n',
  })
  expect(prepare(home)).toMatchObject({ status: 0, stdout: '' })
  expect(existsSync(join(home, 'tree/localhost:6379'))).toBe(false)
})

test.skipIf(!realVersion).for([
  ['run', 'site.yml', '-i', '../hosts'],
  ['record', '-o', '../run.jsonl', '--', 'ansible-playbook', 'site.yml', '-i', '../hosts'],
])('%s closes the log before Ansible writes to it', (args) => {
  const home = usedHome({
    hosts: 'web1 ansible_connection=local\n',
    'tree/ansible.cfg': '[defaults]\nlog_path = ../old.log',
  })
  const { status } = spawnSync(process.execPath, [PROGRAM, ...args], { ...optionsIn(home), cwd: join(home, 'tree') })
  expect([status, modeOf(join(home, 'old.log'))]).toEqual([0, '600'])
  expect(readFileSync(join(home, 'old.log'), 'utf8')).toMatch(/^earlier[^]*PLAY RECAP/)
})
