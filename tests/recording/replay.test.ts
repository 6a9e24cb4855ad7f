import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { importLogFile } from '../../electron/service/import-log'
import { formatEvent } from '../../simulator/recording'
import { simulate, writeTree } from '../support/simulate'
import { statusesOf } from './support'

const HOSTS = '[web]\nweb1\n[db]\ndb1\n[all:vars]\nport=80\nsite_password=hunter2\ncolour=red\ntune=true\n'
const SITE = `
- name: Prepare
  hosts: all
  tasks:
    - {name: Probe, command: /opt/probe, register: probe, changed_when: false}
    - {name: Tune, command: /opt/tune, when: ["probe.stdout == 'slow'", tune | bool]}
    - {name: Configure, copy: {dest: /etc/web.conf, content: "port {{ port }}"}}
- name: Start
  hosts: web
  gather_facts: false
  tasks:
    - {name: Log in, command: "/opt/enrol {{ site_password }}", register: login, until: login.rc == 0}
    - {name: Paint, debug: {msg: "{{ colour }}"}}
`
const facts = (name: string, address: string) =>
  JSON.stringify({
    ansible_facts: {
      module_setup: true,
      ansible_fqdn: name,
      ansible_default_ipv4: { address },
      ansible_processor_vcpus: 96,
    },
  })
const PREPARED = `PLAY [Prepare] ***
TASK [Gathering Facts] ***
ok: [web1] => ${facts('web1.example.com', '10.1.1.1')}
ok: [db1] => ${facts('db1.example.com', '10.1.1.2')}
TASK [Probe] ***
ok: [web1]
ok: [db1]
TASK [Tune] ***
changed: [web1]
skipping: [db1]
TASK [Configure] ***
changed: [web1]
changed: [db1]
PLAY [Start] ***
TASK [Log in] ***
`
const FAILED = `${PREPARED}fatal: [web1]: FAILED! => {"msg": "login refused"}\nPLAY RECAP ***\n`
const PASSED = `${PREPARED}changed: [web1]\nTASK [Paint] ***\nok: [web1]\nPLAY RECAP ***\n`

/** A tree with recordings imported from these logs, and a way to predict it after an edit to its inventory. */
function site(logs: readonly string[], { bare = false, playbook = SITE } = {}) {
  const folder = writeTree({ 'ansible.cfg': '', hosts: HOSTS, 'site.yml': playbook })
  const hosts = join(folder, 'hosts')
  const recordings = logs.map((log, index) => {
    const file = join(folder, `${index}.log`)
    writeFileSync(file, log)
    if (!bare)
      writeFileSync(
        file,
        importLogFile(file, { inventories: [hosts] })
          .flat()
          .map(formatEvent)
          .join(''),
      )
    return file
  })
  const predict = (from = '', to = '', request = {}) =>
    simulate({
      playbook: join(folder, 'site.yml'),
      inventories: [hosts],
      recordings,
      overlay: { [hosts]: HOSTS.replace(from, to) },
      ...request,
    })
  return { folder, predict }
}

const resultOf = ({ run }, name: string, host: string) =>
  run.steps.find((step) => step.name === name).results.find((result) => result.host === host)

describe('a recorded failure', () => {
  test('happens again while nothing that led to it has changed', async () => {
    const { predict } = site([FAILED])
    for (const { verdict } of [await predict(), await predict('colour=red', 'colour=blue')]) {
      expect(verdict.failure).toMatchObject({ task: 'Log in', hosts: ['web1'], message: 'login refused' })
      expect(verdict.risks).toEqual([])
    }
  })

  test.for([
    ['a secret that it reads', 'hunter2', 'hunter3', 'site_password'],
    ['what an earlier task wrote to the host', 'port=80', 'port=81', 'port'],
    ['whether an earlier task runs', 'tune=true', 'tune=false', 'tune'],
    ['how the host is reached', 'web1', 'web1 ansible_port=2222', 'ansible_port'],
  ])('is a risk once an edit changes %s', async ([, from, to, name]) => {
    const { verdict } = await site([FAILED]).predict(from, to)
    expect(verdict).toMatchObject({ outcome: 'at-risk', risks: [{ task: 'Log in', hosts: ['web1'], changed: [name] }] })
    expect(verdict.risks[0].message).toBe(`It failed here last time: login refused. Your edit changes ${name}.`)
  })

  test('stands when a value only moves, or changes for another host', async () => {
    const { predict } = site([FAILED])
    expect((await predict('site_password=hunter2', '', { extraVars: ['site_password=hunter2'] })).verdict.outcome).toBe(
      'fail',
    )
    expect((await predict('db1', 'db1 site_password=other')).verdict.outcome).toBe('fail')
  })

  test('goes when it is marked as fixed on the host', async () => {
    const { predict } = site([FAILED])
    const { recordedKey } = (await predict()).verdict.failure
    expect((await predict('hunter2', 'hunter3')).verdict.risks[0].key).toBe(recordedKey)
    expect((await predict('', '', { fixedOnHost: [recordedKey] })).verdict.outcome).toBe('pass')
  })

  test('goes when a later run passes the task, and not when an earlier one did', async () => {
    expect((await site([FAILED, PASSED]).predict()).verdict.outcome).toBe('pass')
    expect((await site([PASSED, FAILED]).predict()).verdict.outcome).toBe('fail')
  })

  test('is only a risk in a log that came without its inventory', async () => {
    const { verdict } = await site([FAILED], { bare: true }).predict()
    expect(verdict).toMatchObject({ outcome: 'at-risk', risks: [{ task: 'Log in', changed: [] }] })
  })

  test('in a log of another release is found in a renamed play, and is a risk under a renamed task', async () => {
    const moved = await site([FAILED.replace('PLAY [Start] ***\n', '')]).predict()
    expect(moved.verdict.failure).toMatchObject({ task: 'Log in' })
    const { predict } = site([FAILED.replace('[Log in]', '[Sign in]')])
    for (const { verdict } of [await predict(), await predict('port=80', 'port=81')])
      expect(verdict.risks).toMatchObject([{ task: 'Sign in', hosts: ['web1'] }])
  })

  test('is not lent to a twin', async () => {
    const { verdict } = await site([FAILED]).predict('[web]\nweb1', '[web]\nweb2')
    expect(verdict.outcome).toBe('pass')
  })

  test('that a later task only reports is a risk too, once its cause may be gone', async () => {
    const playbook = SITE.replace(
      'until: login.rc == 0}',
      'ignore_errors: true}\n    - {name: Report, fail: {}, when: login is failed}',
    )
    const log = `${PREPARED}fatal: [web1]: FAILED! => {"rc": 1}\n...ignoring\nTASK [Report] ***\nfatal: [web1]: FAILED! => {"msg": "no"}\n`
    const { predict } = site([log], { playbook })
    expect((await predict()).verdict.failure.task).toBe('Report')
    expect((await predict('port=80', 'port=81')).verdict).toMatchObject({
      outcome: 'at-risk',
      risks: [{ task: 'Report' }],
    })
    expect((await site([log], { playbook, bare: true }).predict()).verdict.outcome).toBe('at-risk')
  })
})

test('a run that was stopped while it retried is a risk at that task, until a later run gets past it', async () => {
  const stopped = `${PREPARED}FAILED - RETRYING: Log in (3 retries left).\n [ERROR]: User interrupted execution\n`
  expect((await site([stopped]).predict()).verdict.risks).toMatchObject([{ task: 'Log in', hosts: ['web1'] }])
  expect((await site([stopped, PASSED]).predict()).verdict.outcome).toBe('pass')
  expect((await site([`${PREPARED} [ERROR]: User interrupted execution\n`]).predict()).verdict.outcome).toBe('pass')
})

test("a recorded decision stands where a condition rests on a host, unless the inventory's part in it has changed", async () => {
  const { predict } = site([PASSED])
  expect(statusesOf({ tasks: (await predict()).run.steps })).toContain('Tune: db1 skipped, web1 ok')
  expect(resultOf(await predict('tune=true', 'tune=false'), 'Tune', 'web1').status).toBe('skipped')
})

test('the log of a second attempt does not make known values unknown by what it read from the host', async () => {
  const playbook = `
- name: Look
  hosts: web
  gather_facts: false
  tasks:
    - {name: Find, stat: {path: /etc/web.yml}, register: found}
    - {name: Read, slurp: {src: /etc/web.yml}, register: read, when: found.stat.exists}
    - {name: Adopt, set_fact: {key: old, port: "{{ (read.content | b64decode | from_yaml).port }}"}, when: found.stat.exists}
    - {name: Default, set_fact: {key: new}, when: not found.stat.exists}
    - {name: Use, debug: {msg: "{{ key }}"}}
`
  const log = (read = '') =>
    `PLAY [Look] ***\nTASK [Find] ***\nok: [web1]\nTASK [Read] ***\nok: [web1]${read}\nTASK [Adopt] ***\nok: [web1]`
  const portAfter = async (text: string) => {
    const { run } = await site([`${text}\nTASK [Default] ***\nskipping: [web1]\nPLAY RECAP ***\n`], {
      playbook,
    }).predict()
    expect(run.failures).toEqual([])
    return run.hostVariables('web1').get('port')
  }
  expect(await portAfter(log())).toBe(80)
  expect(
    await portAfter(`${log(' => {"content": "********"}')} => {"ansible_facts": {"key": "old", "port": 8080}}`),
  ).toBe(8080)
})

test.for([
  ['its results', ' => {"stat": {"exists": true}}'],
  ['its statuses', ''],
])(
  'a file that a recorded host already had, by %s, is there for a task that the recording lacks',
  async ([, found]) => {
    const playbook = `
- name: Keys
  hosts: web
  gather_facts: false
  tasks:
    - {name: Make room, file: {path: /srv/keys, state: directory}}
    - {name: Find, stat: {path: /srv/keys/web.crt}, register: found}
    - {name: Make, copy: {dest: "/srv/keys/{{ item }}", content: x}, with_items: [web.crt, web.key], when: not found.stat.exists}
    - {name: Use, slurp: {src: "/srv/keys/{{ item }}"}, with_items: [web.crt, web.key]}
`
    const log = `PLAY [Keys] ***\nTASK [Find] ***\nok: [web1]${found}\nTASK [Make] ***\nskipping: [web1]\nPLAY RECAP ***\n`
    const { run } = await site([log], { playbook }).predict()
    expect(statusesOf({ tasks: run.steps }).slice(2)).toEqual(['Make: web1 skipped', 'Use: web1 ok'])
  },
)

test('a recorded result is used while its inputs are the same, and no longer', async () => {
  const { predict } = site([
    PASSED.replace(/changed: \[web1\](?=\nTASK \[Paint)/, '$& => {"rc": 0, "stdout": "welcome"}'),
  ])
  expect(resultOf(await predict(), 'Log in', 'web1').result.get('stdout')).toBe('welcome')
  expect(resultOf(await predict('hunter2', 'hunter3'), 'Log in', 'web1').source).toBe('modelled')
})

test('a twin lends its facts and results, with names and addresses swapped, and stated facts outrank them', async () => {
  const log = PASSED.replace(
    'Probe] ***\nok: [web1]',
    '$& => {"rc": 0, "stdout": "proxy-web1.example.com at 10.1.1.1, not 10.1.1.10"}',
  )
  const { predict, folder } = site([log])
  const stated = {
    'web2.example.com': { ansible_default_ipv4: { address: '10.1.1.9' } },
    db1: { ansible_processor_vcpus: 2 },
  }
  writeFileSync(join(folder, 'facts.json'), JSON.stringify(stated))
  const simulation = await predict('web1', 'web1\nweb2.example.com', { facts: [join(folder, 'facts.json')] })
  const fact = (host: string, name: string) => simulation.run.hostVariables(host).get(name)

  expect(resultOf(simulation, 'Probe', 'web2.example.com').result.get('stdout')).toBe(
    'proxy-web2.example.com at 10.1.1.9, not 10.1.1.10',
  )
  expect(fact('web2.example.com', 'ansible_processor_vcpus')).toBe(96)
  expect(fact('web2.example.com', 'ansible_fqdn')).toBe('web2.example.com')
  expect(fact('db1', 'ansible_processor_vcpus')).toBe(2)
})

test('a log is aligned although its task names repeat and the playbook has gained and lost tasks', async () => {
  const tasks = ['One', '', '', 'New', 'Two', '', 'Three', ''].map(
    (name) => `    - {${name && `name: ${name}, `}command: /opt/x}`,
  )
  const logged = ['One', 'command', 'command', 'Gone', 'command', 'Two', 'command', 'Three', 'command']
  const log = logged.map((name, at) => `TASK [${name}] ***\nchanged: [web1] => {"rc": 0, "stdout": "${at}"}\n`).join('')
  const playbook = `- name: Web\n  hosts: web\n  gather_facts: false\n  tasks:\n${tasks.join('\n')}\n`
  const { run } = await site([`PLAY [Web] ***\n${log}PLAY RECAP ***\n`], { playbook }).predict()
  const lent = run.steps.map(({ results: [{ source, result }] }) =>
    source === 'recorded' ? result.get('stdout') : '-',
  )
  expect(lent.join(' ')).toBe('0 1 2 - 5 6 7 8')
})

test('recorded times say how far in a failure comes, and how long each phase takes', async () => {
  const timed = FAILED.split('\n').map((line, at) => `2031-05-06 07:${10 + at}:00,000 p=7 u=ops |  ${line}`)
  const { verdict } = await site([timed.join('\n')]).predict()
  expect(verdict.phases.map(({ seconds }) => seconds)).toEqual([13 * 60, 2 * 60])
  expect(verdict.failure.secondsIn).toBe(15 * 60)
})

test("the recorder's tasks are found by what they are, whatever their lines and the order of their items", async () => {
  const play = (items: string, before = '') =>
    `- name: Web\n  hosts: web\n  gather_facts: false\n  tasks:\n${before}    - {name: Ask, command: "/opt/ask {{ item }}", with_items: ${items}}\n`
  const { predict, folder } = site([], { playbook: play('[c, b, a]', '    - {name: Patched in, command: /opt/new}\n') })
  const start = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'), 'utf8').split('\n')[0]
  const item = (name: string, command: string) => ({
    event: 'item',
    task: 1,
    host: 'web1',
    status: 'ok',
    item: name,
    args: { _raw_params: command },
    result: { stdout: name },
  })
  const events = [
    { event: 'play', name: 'Web' },
    { event: 'task', id: 1, name: 'Ask', action: 'command', path: 'site.yml:5' },
    item('a', '/opt/ask a'),
    item('b', '/opt/ask --old b'),
    { event: 'end', hosts: ['web1'], failedHosts: [] },
  ]
  writeFileSync(join(folder, 'run.jsonl'), `${start}\n${events.map(formatEvent).join('')}`)
  const { items } = resultOf(await predict('', '', { recordings: [join(folder, 'run.jsonl')] }), 'Ask', 'web1')
  expect(items.map(({ source }) => source)).toEqual(['modelled', 'modelled', 'recorded'])
  expect(items[2].result.get('stdout')).toBe('a')
})
