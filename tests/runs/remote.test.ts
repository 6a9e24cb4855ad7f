import { execFile } from 'node:child_process'
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { fetchTree } from '../../electron/service/remote/fetch-tree'
import { closeConnections, Ssh } from '../../electron/service/remote/ssh'
import { checkedHost } from '../../electron/service/runs/settings'
import { Terminal } from '../../electron/service/terminals'
import { realVersion } from '../support/real-ansible'
import { hasSshd, startSshd } from '../support/sshd'
import { AWKWARD, filesHolding, filesIn, makeSite, until } from './site'

async function controlHost(site, options?) {
  const sshd = await startSshd(options)
  onTestFinished(sshd.stop)
  return { ...sshd, args: ['--ssh', sshd.destination, '--ssh-config', sshd.config, '--remote-tree', site.tree] }
}

describe.skipIf(!realVersion || !hasSshd)('a control host over SSH', () => {
  test('behind a jump host asks about its host key and for a passphrase only to log in, and gets paths and values as text', async () => {
    const site = makeSite({
      name: AWKWARD,
      vars: `farewell="{{ lookup('file', inventory_dir ~ '/files/a note.txt') }}"`,
    })
    site.write('inventory/files/a note.txt', 'from beside the inventory')
    site.write('inventory/private.txt', 'not for the control host')
    const host = await controlHost(site, { passphrase: 'opensesame', jump: true })
    writeFileSync(host.knownHosts, '')
    const overrides = JSON.stringify({ greeting: `${AWKWARD} {{ farewell }}`, admin_password: 'hunter2secret' })
    const seat = site.sitAt(
      'run',
      '--phase',
      'first',
      ...host.args,
      '--remote-folder',
      `~/${AWKWARD}`,
      '-K',
      '-e',
      overrides,
    )
    await seat.answer('continue connecting', 'yes\r')
    await seat.answer('Enter passphrase', 'opensesame\r')
    await seat.answer(/Enter passphrase[^]*Enter passphrase/, 'opensesame\r')
    await seat.answer('BECOME password: ', 'becomesecret\r')
    const { code, output } = await seat.done
    expect(output).toContain(JSON.stringify(`greeting is ${AWKWARD} from beside the inventory.`))
    expect(code).toBe(0)
    expect((await site.status()).attempts).toMatchObject([
      { origin: 'ssh', outcome: 'complete', result: { resultCount: 8 } },
    ])
    expect([site.top, host.home].flatMap(filesIn).map((path) => basename(path))).not.toContain('pwned')
    for (const text of ['hunter2secret', 'becomesecret', 'not for the control host']) {
      expect([site.home, host.home].flatMap((folder) => filesHolding(folder, text))).toEqual([])
    }
  })

  test('a run that was left there is out of contact, holds others back, and comes home whole', async () => {
    const site = makeSite()
    const host = await controlHost(site)
    const running = site.start('resume', ...host.args, '-e', `hold_first=${site.folder}/release`)
    await running.shows('TASK [Hold first]')
    host.cut()
    await running.shows('The run goes on there.')
    await running.shows('Connecting again in 2 s')
    running.child.kill('SIGINT')
    expect(await running.done).toMatchObject({ code: 4, output: expect.stringContaining('was left running') })
    expect((await site.run('run', '--phase', 'first')).output).toMatch(/still (be )?running/)

    site.write('release', '')
    await until(() => expect(filesIn(host.home).map((path) => basename(path))).toContain('exit'))
    host.mend()
    expect((await site.run('resume')).code).toBe(0)
    const { attempts } = await site.status()
    expect(attempts.map(({ outcome }) => outcome)).toEqual(['complete', 'complete', 'complete'])
    for (const name of ['recording.jsonl', 'output.log']) {
      const there = filesIn(host.home).find((path) => path.includes('/0001-') && path.endsWith(name))
      expect(readFileSync(join(attempts[0].folder, name), 'utf8')).toBe(readFileSync(there, 'utf8'))
    }
  })

  test('one login serves every call, though the path of its socket has a percent sign and a space', async () => {
    const site = makeSite()
    const host = await controlHost(site)
    const temporary = join(site.top, '5%h d')
    mkdirSync(temporary)
    vi.stubEnv('TMPDIR', temporary)
    onTestFinished(() => (vi.unstubAllEnvs(), closeConnections()))
    const ssh = new Ssh(checkedHost({ destination: host.destination, sshConfig: host.config }))
    expect(await ssh.connect(new Terminal())).toBe(true)
    writeFileSync(host.knownHosts, '')
    expect(String(await ssh.ask('echo shared'))).toBe('shared\n')
    await closeConnections()
    expect(readdirSync(temporary)).toEqual([])
  })

  test('its playbooks are fetched with their links, less those that lead out of the tree', async () => {
    const site = makeSite({ name: AWKWARD })
    const host = await controlHost(site)
    site.write('tree/roles/one/tasks/main.yml', '[]')
    symlinkSync('../roles', join(site.tree, 'playbooks/roles'))
    symlinkSync('../roles', join(site.tree, 'playbooks/adhoc/roles'))
    symlinkSync('../inventory', join(site.tree, 'outside'))
    vi.stubEnv('PHASECAST_HOME', site.home)
    onTestFinished(() => (vi.unstubAllEnvs(), closeConnections()))
    const root = await fetchTree(
      checkedHost({ destination: host.destination, sshConfig: host.config, tree: site.tree }),
      new Terminal(),
    )
    expect(readFileSync(join(root, 'playbooks/adhoc/roles/one/tasks/main.yml'), 'utf8')).toBe('[]')
    expect(lstatSync(join(root, 'outside'), { throwIfNoEntry: false })).toBeUndefined()
  })
})

test.skipIf(!realVersion)(
  'the exported script runs and resumes the plan, and what it recorded sets the phases',
  async () => {
    const site = makeSite({ name: AWKWARD, vars: 'break_second=true\nadmin_password=hunter2secret' })
    expect((await site.run('run', '--export-script', 'install.sh')).code).toBe(0)
    expect(readFileSync(join(site.folder, 'install.sh'), 'utf8')).not.toContain('hunter2secret')
    const script = (...args) =>
      new Promise((resolve) =>
        execFile('sh', ['install.sh', 'inventory/hosts', ...args], { cwd: site.folder }, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, output: stdout + stderr }),
        ),
      )
    expect(await script('resume')).toMatchObject({
      code: 1,
      output: expect.stringMatching(/complete +first.*\nfailed +second.*\npending +third/),
    })
    expect((await site.status('--import', 'phasecast-runs.tar')).states).toEqual({
      first: 'complete',
      second: 'failed',
      third: 'pending',
    })
    expect((await script('resume', '--check')).code).toBe(2)

    site.write('fix.json', '{"break_second": false}')
    site.write('key', 'opener')
    const fromHere = ['-e', '@fix.json', '-e@fix.json', '--vault-password-file', 'key', '--vault-id=prod@key']
    expect((await script('resume', ...fromHere, '-e', JSON.stringify({ greeting: AWKWARD }))).output).toContain(
      '$(touch pwned)',
    )
    const { remaining, attempts } = await site.status('--import', 'phasecast-runs.tar')
    expect(remaining).toEqual([])
    expect(attempts.map(({ phase, outcome }) => `${phase} ${outcome}`)).toEqual([
      'first complete',
      'second failed',
      'second complete',
      'third complete',
    ])
    expect(attempts[2]).toMatchObject({ origin: 'script', overrides: { break_second: false } })
    expect(existsSync(join(attempts[2].folder, 'inventory/0/hosts'))).toBe(true)
    expect(filesIn(site.top).map((path) => basename(path))).not.toContain('pwned')
  },
)

test('a control host is a name, never an option of ssh', () => {
  expect(() => checkedHost({ destination: '-oProxyCommand=x' })).toThrow('Write the control host as host or user@host.')
  expect(checkedHost({ destination: ' root@bastion.example.com ' }).destination).toBe('root@bastion.example.com')
})
