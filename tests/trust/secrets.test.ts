import { describe, expect, test } from 'vitest'
import { InputError } from '../../simulator/base/errors'
import type { PredictRequest, Simulation } from '../../simulator/predict'
import { runQuery } from '../../simulator/queries'
import { simulateTree } from '../support/simulate'
import { play } from './support'

/** Each planted secret holds this, so that a part of one is found too. */
const PLANT = /zq9/i

const says = (text: string, more = '') => play(`{fail: {msg: "${text}"}${more}}`)
const vars = (...lines: string[]) => `web1\n[all:vars]\n${lines.join('\n')}\n`

/** All that a prediction hands to the command line and the window. */
async function shown(simulation: Simulation) {
  const { run, verdict, inventory } = simulation
  const details = run.steps.map(({ index }) => runQuery(simulation, 'task-detail', { step: index, host: 'web1' }))
  const names = [...inventory.groups.values(), ...inventory.hosts.values()].flatMap(({ settings }) => settings)
  return {
    verdict,
    trace: [...(await runQuery(simulation, 'trace', undefined))],
    plan: await runQuery(simulation, 'plan', undefined),
    details: await Promise.all(details),
    hovers: await Promise.all(names.map(({ name }) => runQuery(simulation, 'variable', { name }))),
  }
}

function leaks(data: unknown, path = ''): string[] {
  if (typeof data === 'string') return PLANT.test(data) ? [`${path}: ${data}`] : []
  if (typeof data !== 'object' || data === null) return []
  return Object.entries(data).flatMap(([key, entry]) => leaks(entry, `${path}.${key}`))
}

async function leaksOf(files: Record<string, string>, request?: Partial<PredictRequest>) {
  try {
    const simulation = await simulateTree(files, request)
    expect(simulation.verdict.resultCount).toBeGreaterThan(0)
    return leaks(await shown(simulation))
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return leaks([error.message, error.fix?.title])
  }
}

describe('nothing shows a secret that the inventory has', () => {
  test.for([
    ['plain', 'x_password=Zq9-plain'],
    ['in quotes, with spaces', 'x_password="my Zq9 words"'],
    ['with spaces and no quotes', 'x_password=my Zq9 words'],
    ['with spaces around "="', 'x_password  =  my Zq9'],
    ['with escapes', String.raw`x_password="a\x41\\b'Zq9"`],
    ['in curly quotes', 'x_password=“my Zq9”'],
    ['before a swallowed comment', 'x_password=Zq9-now # was Zq9-old'],
    ['cut at a "#"', 'x_password=1234#Zq9'],
    ['that begins like a list', 'x_password=[Zq9-open'],
    ['that begins like a template', 'x_password={{Zq9-open'],
    ['with an expression in the middle', 'x_password=ab{{Zq9}}cd'],
    ['with a statement in the middle', 'x_password=ab{%Zq9%}cd'],
    ['set twice', 'x_password=Zq9-one\nx_password=Zq9-two'],
    ['with ":" for "="', 'x_password: Zq9abc=='],
    ['on a line with no "="', 'x_password Zq9-alone'],
    ['in a literal', "x=[{'name': 'ldap', 'bindPassword': 'Zq9 bind'}]"],
    ['in a literal with tight colons', "x=[{'name':'ldap','bindPassword' : 'Zq9 bind'}]"],
    ['in a literal with curly quotes', 'x=[{‘name’: ‘ldap’, ‘bindPassword’: ‘Zq9 bind’}]'],
    ['in a literal that is never closed', "x=[{'name': 'ldap', 'bindPassword': 'Zq9 bind}]"],
    ['in JSON that stays text', 'x=[{"login": true, "clientSecret": "a\\"Zq9"}]'],
    ['in a wrapped literal', "x=[{'name': 'ldap',\n 'bindPassword': 'Zq9=bind'}]"],
    ['among htpasswd users', "x_htpasswd_users={'ann': '$apr1$Zq9$Qk9wq8PoeU', 'bob': 'Zq9-clear'}"],
    ['among htpasswd users in curly quotes', 'x_htpasswd_users={‘ann’: ‘Zq9-one’, ‘bob’: ‘Zq9-two’}'],
    ['in a URL', 'x=http://ops:Zq9-url@proxy:3128'],
    ['behind another name', 'x=Zq9-source\nx_password="{{ x }}"'],
  ])('%s', async ([, line]) => {
    const name = /^\w+/.exec(line!)![0]
    const tasks = [
      `{name: "Use {{ ${name} }}", command: "tool {{ ${name} }}", ignore_errors: true}`,
      `{copy: {dest: /tmp/f, content: "{{ ${name} | to_json }} {{ ${name} | quote }} {{ [${name}] }}"}, ignore_errors: true}`,
      `{fail: {msg: "Bad {{ item }}"}, with_items: ["{{ ${name} }}"]}`,
    ]
    expect(await leaksOf({ hosts: vars(line!), 'site.yml': play(...tasks) })).toEqual([])
  })

  test.for([
    ['beside the cause', 'web1 size=0 ansible_ssh_pass="my Zq9" # was Zq9-old'],
    ['cut at a "#"', 'web1 size=0 ansible_ssh_pass=abcd#Zq9'],
    ['with a space', 'web1 size=0 ansible_ssh_pass=my Zq9'],
    ['whose quote is never closed', 'web1 size=0 ansible_ssh_pass="my Zq9'],
    ['in curly quotes', 'web1 size=0 ansible_ssh_pass=“my=Zq9”'],
    ['in a range', 'web[1:3] siez=0 ansible_ssh_pass=Zq9-range'],
    ['where a host belongs', 'web1 size=0\nx_password=Zq9-host'],
    ['under children', 'web1 size=0\n[all:children]\nx_password=Zq9-child'],
  ])('on a host line, %s', async ([, hosts]) => {
    expect(await leaksOf({ hosts: `${hosts}\n`, 'site.yml': says('bad {{ size }}', ', when: size == 0') })).toEqual([])
  })

  test.for([
    ['on the line of the cause', '{size: 0, x_password: my Zq9}'],
    ['with a tab', 'size: 0\n\tx_password: Zq9'],
    ['that begins like an alias', 'size: 0\nx_password: *Zq9'],
    ['that begins like a tag', 'size: 0\nx_password: !Zq9'],
    ['that begins with "@"', 'size: 0\nx_password: @Zq9'],
    ['with a bad escape', 'size: 0\nx_password: "\\qZq9"'],
    ['with "=" for ":"', 'size: 0\nx_password=Zq9'],
    ['with no space after ":"', 'x_password:Zq9'],
  ])('in YAML, %s', async ([, text]) => {
    const files = { 'group_vars/all.yml': `${text}\n`, 'site.yml': says('bad {{ size }}', ', when: size == 0') }
    expect(await leaksOf(files)).toEqual([])
  })
})

describe('nothing shows a secret', () => {
  test.for([
    'x_password=Zq9-extra',
    'x_password="my Zq9"',
    'x_password=my Zq9',
    '{"x_password": "Zq9-json"}',
    '{"x_password": "Zq9-json"',
    'x_password="Zq9-open',
  ])('given as -e %s', async (text) => {
    expect(await leaksOf({ 'site.yml': says('bad {{ x_password }}') }, { extraVars: [text] })).toEqual([])
  })

  test('that an override hides', async () => {
    const files = {
      hosts: vars("x={'token': 'Zq9-first'}", 'y_password=Zq9-lost', 'z=Zq9-lost'),
      'group_vars/all.yml': 'y_password: other',
      'site.yml': says('{{ z }}'),
    }
    expect(await leaksOf(files)).toEqual([])
  })

  test.for<[string, Record<string, string>]>([
    ['in play vars', { 'site.yml': `${says('bad {{ x_password }}')}  vars: {x_password: Zq9-play}` }],
    [
      'in a vars file',
      { 'site.yml': `${says('bad {{ x_password }}')}  vars_files: [v.yml]`, 'v.yml': 'x_password: Zq9-file' },
    ],
    [
      'in a file that is looked up',
      { hosts: vars(`x_password={{ lookup('file', 'p') }}`), p: 'Zq9-read', 'site.yml': says('bad {{ x_password }}') },
    ],
    [
      'in the environment',
      { hosts: vars(`x_password={{ lookup('env', 'P') }}`), 'site.yml': says('bad {{ x_password }}') },
    ],
    ['that a task sets', { 'site.yml': play('set_fact: {x_token: Zq9-set}', 'fail: {msg: "bad {{ x_token }}"}') }],
    ['in a task with no_log', { 'site.yml': says('Zq9-hidden', ', no_log: true') }],
    [
      'that a task with no_log sets',
      { 'site.yml': play('{set_fact: {x: Zq9-set}, no_log: true}', 'fail: {msg: "bad {{ x }}"}') },
    ],
    ['in a loop item', { 'site.yml': says('bad {{ item.password }}', ', loop: [{user: ann, password: Zq9-item}]') }],
  ])('%s', async ([, files]) => {
    expect(await leaksOf(files, { environment: { P: 'Zq9-environment' } })).toEqual([])
  })
})
