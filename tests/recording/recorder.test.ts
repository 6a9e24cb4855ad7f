import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { installRecorder, RECORDER_SHELL, recorderEnvironment } from '../../electron/service/recorder'
import { parseRecordings, summarize, titleOf } from '../../simulator/recording'
import { digestOf } from '../../simulator/recording/digest'
import { realVersion } from '../support/real-ansible'
import { simulate, writeTree } from '../support/simulate'
import { ansible, LOCAL, record, recorderOn, statusesOf, TOUR, TOUR_STATUSES } from './support'

const play = (tasks: string, head = '') => `- hosts: all\n  gather_facts: false\n${head}  tasks:\n${tasks}`

describe.skipIf(!realVersion)(`the recorder in Ansible ${realVersion}`, () => {
  test('holds the run, its options, its inventory, and each task with its arguments and results', async () => {
    const folder = writeTree({ ...TOUR, 'group_vars/web.yml': 'port: 8080\n', 'host_vars/web1.yml': 'rack: 7\n' })
    const { file, output, recording } = await record(folder, ['-e', 'colour=red', '--skip-tags', 'slow'])
    const task = (name: string) => recording.tasks.find((found) => found.name === name)

    expect(output).not.toMatch(/Phasecast|callback/)
    expect(statSync(file).mode & 0o777).toBe(0o600)
    expect(recording.start).toMatchObject({
      ansible: expect.stringContaining(realVersion),
      playbook: 'site.yml',
      options: { skipTags: ['slow'] },
    })
    expect(recording.inventory).toMatchObject({
      groups: { web: { hosts: ['web1', 'web2'], vars: { port: 8080 } } },
      hosts: { web1: { rack: 7 } },
      extraVars: { colour: 'red' },
    })
    expect(statusesOf(recording)).toEqual(TOUR_STATUSES)
    expect(titleOf(task('Reload'))).toBe('web : Reload')
    expect(task('Greet')).toMatchObject({
      role: 'web',
      path: 'roles/web/tasks/more.yml:1',
      includes: ['roles/web/tasks/main.yml'],
    })
    expect(task('Greet').results.get('web1')).toMatchObject({
      args: { _raw_params: 'echo "hello 8080"' },
      result: { stdout: 'hello 8080' },
    })
    expect(
      task('Loop')
        .items.get('web1')
        .map(({ item, status }) => [item, status]),
    ).toEqual([
      ['a', 'ok'],
      ['b', 'skipped'],
    ])
    expect(task('Wait').retries.map(({ host, left }) => [host, left])).toEqual([
      ['web2', 2],
      ['web2', 1],
    ])
    expect(summarize(recording)).toMatchObject({
      outcome: 'failed',
      failedHosts: ['web2'],
      failures: [{ message: expect.stringContaining('not yet') }],
    })

    const request = { inventories: [join(folder, 'hosts')], extraVars: ['colour=red'], recordings: [file] }
    const { run, verdict } = await simulate({ playbook: join(folder, 'site.yml'), ...request })
    expect(statusesOf({ tasks: run.steps })).toEqual(TOUR_STATUSES)
    expect(verdict.failure.message).toContain('not yet')
  })

  test('holds the facts that Ansible took from its cache', async () => {
    const folder = writeTree({
      'ansible.cfg': '[defaults]\nfact_caching = jsonfile\nfact_caching_connection = facts\n',
      hosts: `web1 ${LOCAL}\n`,
      'site.yml': play('    - set_fact: {ansible_rack: seven, cacheable: true}\n'),
    })
    await ansible(folder, [])
    expect((await record(folder)).recording.facts.get('web1')).toMatchObject({ ansible_rack: 'seven' })
  })

  test('replays on another machine, where the tree and the inventory have other paths', async () => {
    const files = {
      hosts: `web1 ${LOCAL}\n`,
      'site.yml': play('    - command: ./absent {{ inventory_dir }}/a {{ playbook_dir }}/b\n'),
    }
    const { file } = await record(writeTree(files))
    const tree = writeTree(files)
    const { verdict } = await simulate({
      playbook: join(tree, 'site.yml'),
      inventories: [join(tree, 'hosts')],
      recordings: [file],
    })
    expect(verdict).toMatchObject({ outcome: 'fail', failure: { recordedKey: expect.any(String) } })
  })

  test('keeps out secrets wherever they show up, and still tells a password by its digest', async () => {
    // None begins with another, which would mask it by chance.
    const folder = writeTree({
      hosts: `web1 ${LOCAL}\n[all:vars]\nregistry_password=PLANTED-0\nproxy=http://ops:PLANTED-2@proxy:3128
providers=[{'name': 'ldap', 'bindPassword': 'PLANTED-3'}]\nusers={'ann': '$apr1$PLANTED4$abcdefghijklmnopqrstuv'}
db_password="{{ innocent }}"\ninnocent=PLANTED-5\n`,
      'group_vars/all/hidden.yml': 'motto: PLANTED-6\n',
      'key.pem': '-----BEGIN RSA PRIVATE KEY-----\nPLANTED7\n-----END RSA PRIVATE KEY-----\n',
      'config.yml': 'server: here\nbindPassword: PLANTED-8\n',
      'word.txt': 'PLANTED-9',
      'quiet.txt': 'PLANTED-10',
      opener: 'open sesame',
      'site.yml': play(
        `    - name: Greet {{ registry_password }} {{ 1 + 1 }}
      command: echo {{ registry_password }} {{ proxy }} {{ innocent }} {{ motto }} {{ api_token }} {{ inline }}
    - name: Send {{ admin_password }}
      command: echo {{ admin_password }} {{ admin_password | b64encode }} {{ ('ops:' + registry_password) | b64encode }}
    - debug: {var: item}
      with_items: "{{ providers + [users] }}"
    - slurp: {src: "{{ playbook_dir }}/{{ item }}"}
      with_items: [key.pem, config.yml]
    - command: cat {{ playbook_dir }}/key.pem {{ playbook_dir }}/config.yml
    - command: cat {{ playbook_dir }}/quiet.txt
      register: quiet
      no_log: true
    - set_fact: {made: "PLANTED-{{ 6 + 6 }}"}
      no_log: true
    - command: echo {{ quiet.stdout }} {{ made }} --token PLANTED-13
    - fail: {msg: "refused {{ registry_password }}"}
`,
        `  vars:\n    admin_password: "{{ lookup('file', 'word.txt') }}"\n`,
      ),
    })
    const vault = (...args: string[]) =>
      execFileSync('ansible-vault', [...args, '--vault-password-file', 'opener'], { cwd: folder, stdio: 'pipe' })
    vault('encrypt', 'group_vars/all/hidden.yml')
    writeFileSync(join(folder, 'group_vars/all/inline.yml'), vault('encrypt_string', 'PLANTED-14', '-n', 'inline'))
    const { text, recording } = await record(folder, ['-e', 'api_token=PLANTED-11', '--vault-password-file', 'opener'])

    expect(summarize(recording).failures).toMatchObject([{ message: 'refused ********' }])
    expect(recording.tasks[0]).toMatchObject({ name: 'Greet {{ registry_password }} {{ 1 + 1 }}' })
    expect(recording.tasks.slice(0, 2).map(titleOf)).toEqual(['Greet ******** 2', 'Send ********'])
    const decoded = text.match(/[\w+/]{12,}/g).map((word) => Buffer.from(word, 'base64').toString())
    expect([text, ...decoded].join('\n').match(/.{0,60}PLANTED.{0,9}/g)).toBeNull()
    expect(recording.inventory.groups.all.vars).toMatchObject({
      registry_password: { $secret: digestOf(recording.inventory, 'PLANTED-0') },
      proxy: { shown: 'http://ops:********@proxy:3128' },
      providers: [{ name: 'ldap' }],
    })
  })

  test('learns secrets from every place that a playbook gives them in, and from what no_log hid', async () => {
    const folder = writeTree({
      hosts: `web1 ${LOCAL} pin=987654321 pin_password="{{ pin }}"\nweb2 ${LOCAL}\n[all:vars]\nnamed={{ inventory_dir }}/keys/named.txt\n`,
      opener: 'open sesame',
      'host_vars/web2.yml': 'motto: Zq9-second-host\n',
      'included.yml': 'saying: Zq9-included\n',
      'looped.txt': 'Zq9-looped',
      'files/filed.txt': 'Zq9-filed\n',
      'keys/named.txt': 'Zq9-named',
      'slurped.txt': 'Zq9-slurped',
      'roles/db/tasks/main.yml': '- debug: {msg: "{{ [db_password] }}"}\n',
      'site.yml': play(
        `    - debug: {msg: "{{ [motto | default(''), plain] }}"}
    - include_vars: included.yml
    - block: [{debug: {msg: "{{ [saying, block_password] }}"}}]
      vars: {block_password: Zq9-block}
    - raw: echo $API_TOKEN Zq9-environment
      environment: {API_TOKEN: Zq9-environment}
    - {raw: "cat {{ playbook_dir }}/{{ item }}", with_items: [looped.txt], register: looped, no_log: true}
    - {slurp: {src: "{{ playbook_dir }}/slurped.txt"}, register: slurped, no_log: true}
    - {set_fact: {listed: ["Zq9-{{ 'listed' }}"]}, no_log: true}
    - debug: {msg: "{{ looped.results[0].stdout }} {{ slurped.content | b64decode }} {{ listed }}"}
    - {set_fact: {"{{ 'ma' + 'de' }}": "Zq9-{{ 'keyed' }}"}, no_log: true}
    - debug: {msg: "{{ made | default('') }} {{ lookup('file', 'filed.txt') }} {{ lookup('file', named) }}"}
`,
        `  vars: {play_password: "{{ plain }}", plain: Zq9-play}\n  roles: [{role: db, db_password: Zq9-role}]\n`,
      ),
    })
    const key = ['--vault-password-file', 'opener']
    execFileSync(
      'ansible-vault',
      ['encrypt', ...key, 'host_vars/web2.yml', 'included.yml', 'files/filed.txt', 'keys/named.txt'],
      {
        cwd: folder,
        stdio: 'pipe',
      },
    )
    const { text, output } = await record(folder, [...key, '-e', 'cut_password=two Zq9-words'])
    expect(new Set(output.match(/Zq9-[\w-]+/g)).size).toBeGreaterThanOrEqual(10)
    expect(output).toContain('Zq9-filed Zq9-named')
    expect(text.match(/Zq9-[\w-]+|987654321/g)).toBeNull()
  })

  test('masks a text past the limit of length, and what lies past the limit of nesting', async () => {
    const folder = writeTree({
      hosts: `web1 ${LOCAL}\n`,
      'long.txt': `${'x y '.repeat(2 ** 18)}Zq9-long`,
      'site.yml': play(`    - set_fact: {x: "{{ lookup('file', 'long.txt') }}"}
    - set_fact: {x: ${'{a: '.repeat(110)}Zq9-deep${'}'.repeat(110)}}
`),
    })
    const { recording } = await record(folder)
    expect(recording.tasks.map(({ results }) => JSON.stringify(results.get('web1').result.ansible_facts.x))).toEqual([
      '"********"',
      expect.stringMatching(/^(\{"a":){90,100}"\*{8}"\}+$/),
    ])
  })

  test('leaves a usable recording when the run is killed', async () => {
    const waiting =
      '    - {name: Done, debug: {}}\n    - {name: Wait, command: "true", register: r, until: r.rc == 1, retries: 99, delay: 1}\n'
    const folder = writeTree({ hosts: `web1 ${LOCAL}\n`, 'site.yml': play(waiting) })
    const file = join(folder, 'run.jsonl')
    const env = { ...process.env, ...recorderOn(file) }
    const child = spawn('ansible-playbook', ['-i', 'hosts', 'site.yml'], {
      cwd: folder,
      env,
      detached: true,
      stdio: 'ignore',
    })
    try {
      await vi.waitUntil(() => existsSync(file) && readFileSync(file, 'utf8').includes('"retry"'), 60_000)
    } finally {
      process.kill(-child.pid, 'SIGKILL')
    }
    await once(child, 'exit')
    const [recording] = parseRecordings(readFileSync(file), file)
    expect(statusesOf(recording)).toEqual(['Done: web1 ok', 'Wait: '])
    expect(summarize(recording)).toMatchObject({ outcome: 'unfinished', current: { name: 'Wait' } })
  })

  test.skipIf(!existsSync('/dev/full'))('lets the run go on, with one warning, when the disk is full', async () => {
    const folder = writeTree({ hosts: `web1 ${LOCAL}\n`, 'site.yml': play('    - debug: {}\n    - debug: {}\n') })
    const output = await ansible(folder, [], recorderOn('/dev/full'))
    expect(output.match(/Phasecast recording/g)).toHaveLength(1)
    expect(output).toMatch(/ok=2 .*failed=0/)
  })

  test("does not displace the tree's own callback plugins, here or through a shell", async () => {
    const folder = writeTree({
      'ansible.cfg': '[defaults]\ncallback_plugins = own plugins/\n',
      'own plugins/greeter.py': `from ansible.plugins.callback import CallbackBase
class CallbackModule(CallbackBase):
    CALLBACK_VERSION, CALLBACK_TYPE, CALLBACK_NAME = 2.0, 'aggregate', 'greeter'
    def v2_playbook_on_stats(self, stats):
        self._display.display('greeter ran')
`,
      hosts: `web1 ${LOCAL}\n`,
      'site.yml': play('    - debug: {}\n'),
    })
    const [recorderFolder, recording] = [join(folder, 'recorder'), join(folder, 'run.jsonl')]
    installRecorder(recorderFolder)
    const here = await ansible(
      folder,
      [],
      recorderEnvironment({ recorderFolder, recording, workingFolder: folder, environment: {} }),
    )
    const script = `${RECORDER_SHELL}\nenable_recorder "$1" "$2"; ansible-playbook -i hosts site.yml`
    const elsewhere = execFileSync('sh', ['-c', script, 'sh', recorderFolder, recording], {
      cwd: folder,
      stdio: 'pipe',
    })
    expect(here).toContain('greeter ran')
    expect(String(elsewhere)).toContain('greeter ran')
    expect(parseRecordings(readFileSync(recording), recording).map((run) => summarize(run).outcome)).toEqual([
      'complete',
      'complete',
    ])
  })
})
