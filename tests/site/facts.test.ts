import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { importFor, readFactsFile } from '../../electron/service/site/facts-file'
import { InputError } from '../../simulator/base/errors'
import { importFacts, mergeTables, showFields, withFields } from '../../simulator/openshift/site'
import { printedResults } from '../../simulator/openshift/site/printed'
import { simulateTree, writeTree } from '../support/simulate'
import { DISCONNECTED, MIRROR, simulateSite } from './installer'

const KEPT = {
  ansible_fqdn: 'web1.example.com',
  ansible_system: 'Linux',
  ansible_default_ipv4: { address: '192.0.2.7' },
}
const SECRETS = { ansible_env: { TOKEN: 'hunter2' }, ansible_local: { a: 'hunter2' }, ansible_become_pass: 'hunter2' }
const RESULT = { ansible_facts: { ...KEPT, ...SECRETS }, changed: false }
const pretty = (value: object) => JSON.stringify(value, null, 4)
const SETUP = `web1 | SUCCESS => ${pretty(RESULT)}\n`
const eachLine = (text: string, change: (line: string) => string) => text.trimEnd().split('\n').map(change).join('\n')

const imported = (files: Record<string, string | Uint8Array>, path = Object.keys(files)[0]!) =>
  importFacts(diskFiles, join(writeTree(files), path))

describe('import', () => {
  test.each(
    Object.entries({
      'plain output': SETUP,
      'one line a host': `web1 | SUCCESS => ${JSON.stringify(RESULT)}\n`,
      'a copy of the terminal, with its prompt and a warning': `[me@box ~]$ ansible all -m setup\n [WARNING]: old\n${SETUP}[me@box ~]$ `,
      'colours, as saved on Windows': `\uFEFF${eachLine(SETUP, (line) => `\x1b[0;32m${line}\x1b[0m\r`)}`,
      "Ansible's log": `2020-01-01 12:00:00,000 p=7 u=me n=ansible | ${SETUP}`,
      'an indented paste': eachLine(SETUP, (line) => `    ${line}`),
      'the YAML callback':
        'ok: [web1] => \n  ansible_facts:\n    ansible_fqdn: web1.example.com\n    ansible_system: Linux\n    ansible_default_ipv4:\n      address: 192.0.2.7\n\nPLAY RECAP ***\n',
    }),
  )('%s gives the facts, without secrets', (_, text) => {
    expect(imported({ text })).toEqual({ table: { web1: KEPT }, notes: [] })
  })

  test('a folder from --tree or of the fact cache has a file for each host', () => {
    const files = {
      'cache/web1': JSON.stringify(RESULT),
      'cache/web2': JSON.stringify(RESULT.ansible_facts),
      'cache/web3': JSON.stringify({ __payload__: JSON.stringify(KEPT) }),
      'cache/web4':
        'ansible_fqdn: web1.example.com\nansible_system: Linux\nansible_default_ipv4: {address: 192.0.2.7}\n',
      'cache/down': '{"changed": false, "msg": "no route", "unreachable": true}',
      'cache/pickled': new Uint8Array([0x80, 2, 0, 0]),
    }
    expect(imported(files, 'cache')).toEqual({
      table: { web1: KEPT, web2: KEPT, web3: KEPT, web4: KEPT, down: { unreachable: true } },
      notes: [expect.stringContaining('pickled')],
    })
  })

  test('hosts that are down, failed or cut off are told apart from those that answered', () => {
    const text = `${SETUP}down | UNREACHABLE!: no route\nold | FAILED! => {"msg": "no python"}\nweb2 | SUCCESS => {\n    "ansible_facts": {`
    expect(imported({ text })).toEqual({
      table: { web1: KEPT, down: { unreachable: true } },
      notes: ['old is left out: it failed.', 'web2 is left out: its answer is cut off.'],
    })
  })

  test("openshift_facts.yml gives names and addresses, the cloud's public ones among them", () => {
    const common = {
      hostname: 'web1.example.com',
      raw_hostname: 'web1',
      ip: '10.0.0.7',
      public_hostname: 'x',
      session_secret: 'hunter2',
    }
    const openshift = { common, provider: { network: { public_ip: '203.0.113.7' } } }
    const { table, notes } = imported({
      log: `        "failed": false\n    }\n}\nok: [web1] => ${pretty({ result: { ansible_facts: { openshift } } })}\n`,
    })
    expect(table.web1).toEqual({
      ...{
        ansible_fqdn: 'web1.example.com',
        ansible_nodename: 'web1',
        ansible_hostname: 'web1',
        ansible_domain: 'example.com',
      },
      ...{ ansible_default_ipv4: { address: '10.0.0.7' }, cloud_public_ip: '203.0.113.7' },
    })
    expect(notes).toEqual([expect.stringContaining('begins inside an answer'), expect.stringContaining('overrides')])
  })

  test("facts gathered under another name go to the inventory's host", () => {
    const folder = writeTree({
      hosts: 'web1.example.com\ndb.example.com ansible_host=192.0.2.9\n',
      out: ['web1', '192.0.2.9', 'stranger']
        .map((host) => `${host} | SUCCESS => {"ansible_facts": {"ansible_system": "Linux"}}\n`)
        .join(''),
    })
    const { table, notes } = importFor([join(folder, 'hosts')], join(folder, 'out'))
    expect(Object.keys(table)).toEqual(['web1.example.com', 'db.example.com', 'stranger'])
    expect(notes).toEqual([expect.stringContaining('no host stranger')])
  })

  test('what holds no facts, is not UTF-8 or is too new is refused by its cause', () => {
    expect(() => imported({ hosts: '[web]\nweb1\n' })).toThrow('holds no facts')
    expect(() => imported({ out: Buffer.from(SETUP, 'utf16le') })).toThrow('not UTF-8')
    expect(() => imported({ out: '{"phasecast_survey": 2}' })).toThrow('newer Phasecast')
    expect(() => readFactsFile(join(writeTree({ 'facts.yml': '# mine\nweb1: {}\n' }), 'facts.yml'))).toThrow(
      'left as it is',
    )
  })

  test("Ansible's output given as a facts file says that it wants importing", async () => {
    const facts = [join(writeTree({ out: SETUP }), 'out')]
    await expect(simulateTree({ 'site.yml': '[]' }, { facts })).rejects.toThrow('phasecast facts import')
  })

  test('the sample of a survey opens', () => {
    const { table } = importFacts(diskFiles, join(import.meta.dirname, '../samples/survey-v1.json'))
    expect(table).toMatchObject({
      'node1.example.com': { services: { NetworkManager: false } },
      localhost: { ansible_release: '2.9.13' },
    })
  })

  test('output that is cut anywhere gives the whole result or none', () => {
    const cut = fc.nat(SETUP.length).map((length) => printedResults(SETUP.slice(0, length))[0]?.result ?? undefined)
    fc.assert(
      fc.property(cut, (result) => void expect([undefined, RESULT]).toContainEqual(result)),
      { seed: 1 },
    )
  })

  test('a host that answers later is no longer unreachable, and a new survey replaces the last', () => {
    const [dead, sound] = [{ repositories: { gone: false } }, { services: { NetworkManager: true } }]
    expect(mergeTables({ a: dead, b: dead }, { a: sound, b: { x: 1 } })).toEqual({ a: sound, b: { ...dead, x: 1 } })
    expect(mergeTables({ a: { unreachable: true, x: 1 } }, { a: { y: 2 } })).toEqual({ a: { x: 1, y: 2 } })
  })
})

describe('typed facts', () => {
  test('read as they are shown, and an empty one is taken out', () => {
    const typed = {
      hostname: 'a.example.com',
      ip: '192.0.2.1',
      resolves_to: 'nothing',
      cpus: '4',
      memory: '16 GB',
      disk: '40 GB',
      reachable: 'no',
    }
    const facts = withFields({}, typed)
    expect(facts).toMatchObject({ ansible_memtotal_mb: 16384, resolves_to: [], unreachable: true })
    expect(showFields(facts)).toEqual(typed)
    expect(withFields(facts, Object.fromEntries(Object.keys(typed).map((name) => [name, ' '])))).toEqual({})
  })

  test.each([
    { memory: '16384' },
    { memory: 'lots' },
    { ip: '192.0.2.256' },
    { hostname: 'a b' },
    { cpus: '0' },
    { memroy: '8' },
  ])('%o is refused', (values) => expect(() => withFields({}, values)).toThrow(InputError))
})

describe("a survey's answers", () => {
  const CHECKS = `
- hosts: all
  tasks:
    - { command: systemctl show NetworkManager, register: shown }
    - { assert: { that: "'ActiveState=active' in shown.stdout" }, name: NetworkManager }
    - { command: "docker info --format '{{ '{{json .}}' }}'", register: info }
    - { assert: { that: "(info.stdout | from_json).Driver == 'overlay2'" }, name: storage }
    - { command: /sbin/vgs --noheadings -o vg_free --select vg_name=pool, register: free }
    - { assert: { that: "free.stdout | trim != '0g'" }, name: room }
    - { command: getent ahostsv4 api.example.com, name: dns }
    - { local_action: command which keytool, name: keytool }
    - { local_action: command patch --version, name: patch }
    - { local_action: shell python -c 'import passlib', name: passlib }
`
  test.each([
    [
      undefined,
      { web1: { services: { NetworkManager: true } }, localhost: { programs: { keytool: true, patch: true } } },
    ],
    ['NetworkManager', { web1: { services: { NetworkManager: false } } }],
    ['storage', { web1: { docker_info: { Driver: 'btrfs' } } }],
    ['room', { web1: { volume_groups: { pool: '0g' } } }],
    ['dns', { web1: { dns: { 'api.example.com': [] } } }],
    ['keytool', { localhost: { programs: { keytool: false } } }],
    ['patch', { localhost: { programs: { patch: false } } }],
    ['passlib', { localhost: { python_modules: { passlib: false } } }],
  ])('fail the task %s, and are blamed for it', async (task, stated) => {
    const facts = [join(writeTree({ facts: JSON.stringify(stated) }), 'facts')]
    const { failure } = (await simulateTree({ 'site.yml': CHECKS }, { facts })).verdict
    expect(failure?.task).toBe(task)
    expect(failure?.causes[0]?.name).toBe(task && Object.keys(Object.values(stated)[0]!)[0])
  })

  test('are not blamed where they are sound', async () => {
    const facts = [join(writeTree({ facts: '{"web1": {"docker_info": {"Driver": "overlay2"}}}' }), 'facts')]
    const site = CHECKS.replace("== 'overlay2'", '== wanted_driver')
    const { failure } = (await simulateTree({ 'site.yml': site, hosts: 'web1 wanted_driver=zfs' }, { facts })).verdict
    expect(failure?.causes.map(({ name }) => name)).toEqual(['wanted_driver'])
  })

  const SURVEYED = ['registry-unusable', 'repository-unreachable', 'cluster-name-unresolved']
  const registry = (state: object) => ({ registries: { [MIRROR]: state } })
  const API = 'openshift_master_cluster_hostname=api.example.com'
  test.each([
    ['registry-unusable node error', '', registry({ reachable: false })],
    ['', 'openshift_https_proxy=http://proxy:3128', registry({ reachable: false })],
    ['registry-unusable node error', '', registry({ trusted: false })],
    ['', `openshift_docker_insecure_registries=${MIRROR}`, registry({ trusted: false })],
    ['registry-unusable node error', 'oreg_auth_user=me', registry({ login: false })],
    ['', '', { registries: { 'other.example.com': { reachable: false } } }],
    ['repository-unreachable node error', '', { repositories: { base: true, extras: false } }],
    ['', '', { repositories: { base: true, extras: null } }],
    ['cluster-name-unresolved master error', API, { dns: { 'api.example.com': [] } }],
    ['', API, { dns: { 'api.example.com': ['192.0.2.1'], 'old.example.com': [] } }],
  ])('give "%s" with "%s" and %j', async (expected, vars, stated) => {
    const { findings } = await simulateSite(`${DISCONNECTED}\n${vars}`, { facts: { 'node1.example.com': stated } })
    const found = findings.filter(({ id }) => SURVEYED.includes(id))
    expect(found.map(({ id, phase, severity }) => `${id} ${phase} ${severity}`).join()).toBe(expected)
  })
})
