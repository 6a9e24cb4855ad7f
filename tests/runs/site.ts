import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { expect, onTestFinished, vi } from 'vitest'
import { inPty, Terminal } from '../../electron/service/terminals'

const CLI = resolve(process.env.PHASECAST_BUILD ?? 'dist', 'phasecast.cjs')

/** What a shell would mangle or run. */
export const AWKWARD = `it's "a" $(touch pwned) \`touch pwned\` é;&`

const checkpoint = (id, fields) => `
- hosts: all
  gather_facts: false
  tasks:
    - name: Mark ${id}
      run_once: true
      set_stats: { data: { installer_phase_${id}: { ${fields} } } }`

/** Each phase can be made to fail with `break_ID`, and to wait with `hold_ID` until the file that it names exists. */
const phase = (id, title) => `${checkpoint(id, `title: ${title}, playbook: playbooks/${id}.yml, status: In Progress`)}
- name: Work on ${id}
  hosts: all
  gather_facts: false
  tasks:
    - name: Hold ${id}
      # In a form that the simulator cannot work out, or it would predict that the file never comes.
      raw: python3 -Sc 'import os, sys; os.stat(sys.argv[1])' {{ hold_${id} | quote }}
      register: held
      until: held.rc == 0
      retries: 120
      delay: 1
      when: hold_${id} is defined
    - name: Check ${id}
      fail: { msg: ${id} is broken }
      when: break_${id} | default(false) | bool
    - name: Greet ${id}
      debug: { msg: "greeting is {{ greeting | default('unset') }}." }
${checkpoint(id, 'status: Complete')}
`

export const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 })

/** A three-phase installer whose hosts are this machine, which is quicker than the lab. It touches no file. */
export function makeSite({ vars = '', name = 'site' } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-runs-')))
  onTestFinished(() => rmSync(top, { recursive: true, force: true }))
  const folder = join(top, name)
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
    return join(folder, path)
  }
  const setVars = (text) =>
    write(
      'inventory/hosts',
      `one\ntwo\n\n[all:vars]\nansible_connection=local\nansible_python_interpreter=/usr/bin/python3\n${text}\n`,
    )
  write('tree/ansible.cfg', '[defaults]\nretry_files_enabled = False\n')
  for (const id of ['first', 'second', 'third'])
    write(`tree/playbooks/${id}.yml`, phase(id, id[0].toUpperCase() + id.slice(1)))
  write(
    'tree/playbooks/adhoc/uninstall.yml',
    '- name: Remove it all\n  hosts: all\n  gather_facts: false\n  tasks: [{ debug: { msg: gone } }]\n',
  )
  const playbook = write(
    'tree/playbooks/deploy_cluster.yml',
    ['first', 'second', 'third'].map((id) => `- import_playbook: ${id}.yml\n`).join(''),
  )
  const hosts = setVars(vars)
  const home = join(top, name, 'data')
  const words = (command, args) => [
    `PHASECAST_HOME=${home}`,
    process.execPath,
    CLI,
    ...command.split(' '),
    ...(args[0]?.endsWith('.yml') ? [] : [playbook]),
    '-i',
    hosts,
    ...args,
  ]

  function start(command, ...args) {
    const child = spawn('env', words(command, args), { cwd: folder, stdio: ['ignore', 'pipe', 'pipe'] })
    const running = { child, output: '' }
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (running.output += text))
    onTestFinished(() => void child.kill('SIGKILL'))
    return Object.assign(running, {
      done: once(child, 'close').then(([code]) => ({ code, output: running.output })),
      shows: (text) => until(() => expect(running.output).toContain(text)),
    })
  }

  /** As a person would run it, in a terminal. */
  function sitAt(command, ...args) {
    const terminal = new Terminal()
    let output = ''
    terminal.attach(({ text }) => (output += text))
    onTestFinished(() => terminal.close())
    const done = terminal
      .run(inPty({ program: 'env', args: words(command, args), folder }))
      .then((code) => ({ code, output }))
    const answer = async (prompt, keys) => {
      await until(() => expect(output).toMatch(prompt))
      terminal.write(keys)
    }
    return { done, answer }
  }

  const run = (command, ...args) => start(command, ...args).done
  async function status(...args) {
    const { output } = await run('status', '--json', ...args)
    const parsed = JSON.parse(output.slice(output.indexOf('{')))
    return { ...parsed, states: Object.fromEntries(parsed.phases.map(({ id, status }) => [id, status])) }
  }
  const workspace = () => join(home, 'workspaces', readdirSync(join(home, 'workspaces'))[0])
  return {
    top,
    folder,
    tree: join(folder, 'tree'),
    playbook,
    hosts,
    home,
    write,
    setVars,
    start,
    sitAt,
    run,
    status,
    workspace,
  }
}

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => existsSync(path) && statSync(path).isFile())

export const filesHolding = (folder, text) =>
  filesIn(folder).filter((path) => readFileSync(path, 'utf8').includes(text))
