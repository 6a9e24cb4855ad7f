import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import type { PredictRequest, Simulation } from '../../simulator/predict'
import { toJs } from '../../simulator/values'
import { simulate, writeTree } from '../support/simulate'

/** Runs tasks on web1 and web2. `files` may hold facts.json, images.txt and packages.txt. */
function run(
  tasks: string,
  files: Record<string, string> = {},
  more: (folder: string) => Partial<PredictRequest> = () => ({}),
) {
  const folder = writeTree({
    'ansible.cfg': '',
    hosts: 'web1\nweb2\n',
    'site.yml': `- hosts: all\n  tasks:${tasks}`,
    ...files,
  })
  const given = (name: string) => (name in files ? join(folder, name) : undefined)
  return simulate({
    playbook: join(folder, 'site.yml'),
    inventories: [join(folder, 'hosts')],
    facts: 'facts.json' in files ? [join(folder, 'facts.json')] : [],
    images: given('images.txt'),
    packages: given('packages.txt'),
    ...more(folder),
  })
}

const variable = ({ run }: Simulation, name: string, host = 'web1') => toJs(run.hostVariables(host).get(name) ?? null)
const causes = ({ verdict }: Simulation) => verdict.failure?.causes.map(({ name }) => name)

describe('facts', () => {
  test("a host's own stated facts win over those for all hosts, and both over the model", async () => {
    const facts = { '*': { ansible_memtotal_mb: 1 }, web2: { ansible_memtotal_mb: 2, ansible_fqdn: 'two.example.com' } }
    const simulation = await run(' []', { 'facts.json': JSON.stringify(facts, null, '\t') })
    expect(variable(simulation, 'ansible_memtotal_mb')).toBe(1)
    expect(variable(simulation, 'ansible_memtotal_mb', 'web2')).toBe(2)
    expect(variable(simulation, 'ansible_hostname', 'web2')).toBe('two')
  })

  test('a failure stands on a stated address, and not on a made-up one', async () => {
    const tasks = `
    - assert: { that: "'192.0.2.9' in ansible_all_ipv4_addresses" }`
    const { verdict } = await run(tasks, {
      'facts.json': '{"web2": {"ansible_default_ipv4": {"address": "192.0.2.1"}}}',
    })
    expect(verdict.failure?.hosts).toEqual(['web2'])
  })

  test('an unreachable host fails, with the statement as the cause', async () => {
    const simulation = await run(' []', { 'facts.json': '{"web2": {"unreachable": true}}' })
    expect(simulation.verdict.failure?.hosts).toEqual(['web2'])
    expect(causes(simulation)?.[0]).toBe('unreachable')
  })

  test('getent answers from resolves_to', async () => {
    const tasks = `
    - shell: getent ahostsv4 {{ inventory_hostname }} | head -n 1 | awk '{ print $1 }'
      register: found
    - fail:
      when: found.stdout == '127.0.1.1'`
    const simulation = await run(tasks, { 'facts.json': '{"web1": {"resolves_to": "127.0.1.1"}}' })
    expect(simulation.verdict.failure?.hosts).toEqual(['web1'])
    expect(causes(simulation)).toContain('resolves_to')
  })

  test('a facts file of the wrong shape is refused with its line', async () => {
    await expect(run(' []', { 'facts.json': '{\n"ansible_memtotal_mb": 1\n}' })).rejects.toMatchObject({
      span: { line: 2 },
    })
  })
})

describe("the mirror's lists", () => {
  test('an image that is not listed cannot be pulled', async () => {
    const tasks = `
    - command: docker pull a/one
    - command: docker pull mirror:5000/a/two:v1`
    const simulation = await run(tasks, { 'images.txt': '\uFEFF# ours\r\nmirror:5000/a/one:latest\r\n' })
    expect(simulation.verdict.failure?.path).toBe('site.yml:4')
    expect(causes(simulation)).toContain('images')
  })

  test('a package is needed in the version asked for, and each request is noted', async () => {
    const tasks = `
    - package: name=tar,docker-1.13*
    - package: name=docker-2.0*`
    const simulation = await run(tasks, { 'packages.txt': 'docker-1.13.1-94.el7.x86_64.rpm\n' })
    expect(simulation.verdict.failure?.path).toBe('site.yml:4')
    const ofWeb1 = simulation.world.ledger.filter(({ host }) => host === 'web1')
    expect(ofWeb1.map(({ name }) => name)).toEqual(['tar', 'docker-1.13*', 'docker-2.0*'])
  })
})

describe('files', () => {
  test('each host has its own, and a missing one in a temporary folder fails', async () => {
    const { verdict } = await run(`
    - copy: dest=/tmp/only content=x
      when: inventory_hostname == 'web1'
    - slurp: src=/tmp/only`)
    expect(verdict.failure?.hosts).toEqual(['web2'])
  })

  test.each([
    [
      'a package may have brought',
      '- lineinfile: path=/etc/httpd/httpd.conf line=x\n    - slurp: src=/etc/httpd/other.conf',
    ],
    ['an unrecognised command may have made', '- command: make-report /tmp/report\n    - slurp: src=/tmp/report'],
    [
      'a command that is not known may have made',
      `- shell: "{{ lookup('pipe', 'x') }}"\n    - command: cp /tmp/a /tmp/b`,
    ],
  ])('a file that %s fails nothing', async (_, tasks) => {
    expect((await run(`\n    ${tasks}`)).verdict.outcome).toBe('pass')
  })

  test("the control host's missing file fails here, and is not known elsewhere", async () => {
    const tasks = '\n    - copy: src=/nowhere/site.crt dest=/tmp/site.crt'
    expect((await run(tasks)).verdict.outcome).toBe('fail')
    expect((await run(tasks, {}, () => ({ controlHost: 'elsewhere' }))).verdict.outcome).toBe('pass')
  })

  test('a second run finds the files, local facts and services of the first', async () => {
    const tasks = `
    - command: touch /etc/made creates=/etc/made
    - copy: { dest: /etc/ansible/facts.d/app.fact, content: '{"n": 1}' }
    - service: name=app state=started`
    const simulation = await run(tasks, {}, (folder) => ({ after: [{ playbook: join(folder, 'site.yml') }] }))
    expect(simulation.run.steps.flatMap(({ results }) => results).filter(({ changed }) => changed)).toEqual([])
    expect(variable(simulation, 'ansible_local')).toEqual({ app: { n: 1 } })
  })
})

describe("the tree's modules", () => {
  const module = (body: string) => ({
    'library/own.py': `from ansible.module_utils.basic import AnsibleModule\nmodule = AnsibleModule({})\n${body}\n`,
  })
  const tasks = '\n    - copy: dest=/tmp/state content=broken\n    - own:'

  test('one that only computes runs whole, on the virtual files', async () => {
    const { verdict } = await run(tasks, module("module.fail_json(msg=open('/tmp/state').read())"))
    expect(verdict.failure?.message).toBe('broken')
  })

  test('one that could not be run does not fail later for want of its own earlier work', async () => {
    const body = `import os
if not os.path.exists('/tmp/state'):
    module.run_command(['lvs'])
module.fail_json(msg='not set up')`
    expect((await run(`\n    - own:${tasks}`, module(body))).verdict.outcome).toBe('pass')
  })

  test('one that needs an unrecognised command is assumed to work', async () => {
    const { verdict } = await run(tasks, module("module.fail_json(msg=module.run_command(['lvs'])[1])"))
    expect(verdict.outcome).toBe('pass')
    expect(verdict.assumptions.map(({ text }) => text).join()).toContain('the command lvs')
  })
})
