import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dict, fromJs, toJs, Unknown, type Dict } from '../../simulator/values'
import { moduleHost, openTree, writeFiles } from './support'

const SPEC = `
from ansible.module_utils.basic import AnsibleModule

module = AnsibleModule(
    argument_spec=dict(
        name=dict(required=True, aliases=['id']),
        state=dict(default='present', choices=['present', 'absent', 'yes']),
        count=dict(type='int'), ratio=dict(type='float'), force=dict(type='bool', default=False),
        items=dict(type='list'), ports=dict(type='list', elements='int'), labels=dict(type='dict'),
        size=dict(type='bytes'), body=dict(type='json'), src={}, content={}, user={}, token={}, reason={},
        probe=dict(type='dict', options=dict(port=dict(type='int', required=True), path=dict(default='/'))),
    ),
    mutually_exclusive=[['src', 'content']], required_together=[['user', 'token']],
    required_if=[['state', 'absent', ['reason']]], required_by={'size': 'count'},
)
module.exit_json(params={key: value for key, value in module.params.items() if value is not None})
`

const CASES = [
  {},
  { id: 7 },
  { name: ['a', { b: 1.5 }] },
  ...[
    { nonsense: 1 },
    { state: 'gone' },
    { state: true },
    { state: 'absent' },
    { count: '12', ratio: '1.5', force: 'Yes', size: '2K', body: { a: [1] } },
    { count: 'many' },
    { count: 1.5 },
    { force: [] },
    { items: 'a, b', ports: '1,2' },
    { items: 3 },
    { items: { a: 1 } },
    { ports: ['x'] },
    { labels: 'a=1, b="x y" c=\\"' },
    { labels: "{'a': True}" },
    { labels: '{broken' },
    { labels: 'plain' },
    { labels: 'a=1 b' },
    { labels: ['a'] },
    { src: 'a', content: 'b' },
    { user: 'a' },
    { size: 1 },
    { probe: { port: '80' } },
    { probe: {} },
    { probe: { port: 1, extra: 1 } },
  ].map((args) => ({ name: 'n', ...args })),
]

/** Runs the module under the machine's real Ansible, once for each case, in one process. */
const REAL = `
import contextlib, io, json, sys
from ansible.module_utils import basic
from ansible.release import __version__
source, cases = json.load(sys.stdin)
results = []
for args in cases:
    basic._ANSIBLE_ARGS = json.dumps({'ANSIBLE_MODULE_ARGS': dict(args, _ansible_module_name='probe')}).encode()
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        exec(source, {})
    results.append(json.loads(output.getvalue()))
print(json.dumps([__version__, results]))
`

async function moduleOf(source: string, version = '2.9.13') {
  const root = writeFiles({ 'library/probe.py': source })
  const python = await openTree(root, { version })
  const call = (args: object) => ({
    name: 'probe',
    path: join(root, 'library/probe.py'),
    args: args instanceof Map ? args : (fromJs(args) as Dict),
    checkMode: false,
  })
  return {
    check: (args: object) => python.checkArguments(call(args))?.get('msg'),
    run(args: object, host = moduleHost()) {
      const outcome = python.run(call(args), host)
      return outcome.kind === 'finished' ? outcome.result : dict({ stuck: outcome.what })
    },
  }
}

const withModule = (body: string) => `
from ansible.module_utils.basic import *
from ansible.module_utils.urls import fetch_url
module = AnsibleModule(dict(text={}))
${body}`

describe('arguments', () => {
  test('they are converted and refused as real Ansible does it', async ({ skip }) => {
    const real = spawnSync(process.env.PHASECAST_ANSIBLE_PYTHON ?? '/usr/bin/python3', ['-c', REAL], {
      input: JSON.stringify([SPEC, CASES]),
      encoding: 'utf8',
    })
    if (real.error || real.stderr.includes("No module named 'ansible'")) skip('there is no Python that has Ansible')
    const [version, results] = JSON.parse(real.stdout) as [string, { msg?: string; params?: object }[]]
    const module = await moduleOf(SPEC, version)
    const ours = CASES.map((args) => module.check(args) ?? toJs(module.run(args).get('params')!))
    expect(ours).toEqual(results.map(({ msg, params }) => msg ?? params))
  })

  test('an unknown argument passes every check, and the others are still checked', async () => {
    const module = await moduleOf(SPEC)
    const unknown = new Unknown('a lookup')
    expect(module.check(dict({ name: unknown, state: unknown, count: unknown }))).toBeUndefined()
    expect(module.check(dict({ name: unknown, state: 'gone' }))).toMatch('value of state must be one of')
  })

  test('a module that needs an absent library before its spec is let by', async () => {
    expect((await moduleOf(`import yum\n${SPEC}`)).check({})).toBeUndefined()
  })
})

describe('a module run whole', () => {
  test('its files and commands are the host’s, each time it runs', async () => {
    const module = await moduleOf(
      withModule(`
before = open('/etc/app/conf').read() if os.path.exists('/etc/app/conf') else None
if not before:
    os.makedirs('/etc/app')
with open('/etc/app/conf', 'a') as conf:
    conf.write(module.params['text'] + module.run_command(['hostname'])[1])
module.exit_json(before=before, asked=subprocess.check_output('id -u', shell=True).decode())`),
    )
    for (const host of [moduleHost({}, {}, '!'), moduleHost({}, {}, '!')]) {
      expect(toJs(module.run({ text: 'a' }, host))).toEqual({ before: null, asked: '!' })
      expect(module.run({ text: 'é' }, host).get('before')).toBe('a!')
      expect(host.disk['/etc/app/conf']).toBe('a!é!')
      expect(host.commands).toEqual([['hostname'], 'id -u', ['hostname'], 'id -u'])
    }
  })

  test('an exception is a module failure, and a missing library is not', async () => {
    expect((await moduleOf(withModule('1 / 0'))).run({}).get('msg')).toMatch(/^MODULE FAILURE/)
    expect((await moduleOf(withModule('import yum'))).run({}).get('stuck')).toContain("'yum'")
  })

  test('only what is made from an unknown argument is unknown', async () => {
    const module = await moduleOf(withModule("module.exit_json(url='https://' + module.params['text'], port=443)"))
    const text = new Unknown('a lookup')
    expect(module.run(dict({ text }))).toEqual(dict({ url: text, port: 443 }))
  })

  test('the items of an unknown argument are unknown too', async () => {
    const module = await moduleOf(withModule("text = module.params['text']\nmodule.exit_json(all=[*text, text['k']])"))
    const text = new Unknown('a lookup')
    expect(module.run(dict({ text })).get('all')).toEqual([text, text])
  })

  test('fetch_url finds only what the model of the host offers', async () => {
    const module = await moduleOf(withModule("module.exit_json(**fetch_url(module, 'http://127.0.0.1:9/')[1])"))
    expect(module.run({}).get('status')).toBe(-1)
    expect(module.run({}, moduleHost({ 'http://127.0.0.1:9/': 'body' })).get('status')).toBe(200)
  })
})
