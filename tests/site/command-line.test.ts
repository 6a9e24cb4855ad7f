import { execFile, execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { buildFolder } from '../../electron/service/app-paths'
import { importFor } from '../../electron/service/site/facts-file'
import { copyInventory, DEPLOY } from '../support/lab'
import { realVersion } from '../support/real-ansible'
import { writeTree } from '../support/simulate'
import { hasSshd, startSshd } from '../support/sshd'
import { PASSWORD, pretendSite } from './pretend-site'

const CLI = resolve(process.env.PHASECAST_BUILD ?? buildFolder(), 'phasecast.cjs')

function commandIn(folder: string, env = {}) {
  const options = { cwd: folder, env: { ...process.env, PHASECAST_HOME: join(folder, 'home'), ...env } }
  return (...args: string[]) =>
    new Promise<{ status: unknown; output: string }>((resolve) => {
      execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      ).stdin?.end()
    })
}

test('packing writes its lists, and names the phase that a mirror would stop', async () => {
  const [folder, hosts] = [writeTree({}), copyInventory('lab')]
  const phasecast = commandIn(folder)
  expect(await phasecast('packing', DEPLOY, '-i', hosts, '-o', 'out')).toMatchObject({
    status: 0,
    output: expect.stringContaining('from quay.io/coreos/etcd:v3.2.26'),
  })
  writeFileSync(
    join(folder, 'mirror'),
    readFileSync(join(folder, 'out/needed-images.txt'), 'utf8').replace(/.*web-console.*/, ''),
  )
  expect(await phasecast('packing', DEPLOY, '-i', hosts, '--images', 'mirror')).toMatchObject({
    status: 1,
    output: expect.stringContaining('Web Console Install is the first phase that lacks something'),
  })
})

test("hosts shows typed facts, writes an override with the tree's variable, and refuses one that it has none for", async () => {
  const [phasecast, hosts] = [commandIn(writeTree({})), copyInventory('lab')]
  const host = 'node1.lab.example.com'
  expect((await phasecast('facts', 'set', host, 'ip=10.0.0.7', '-o', 'facts.json')).status).toBe(0)
  const show = (set: string) =>
    phasecast('hosts', DEPLOY, '-i', hosts, '--facts', 'facts.json', '--host', host, '--set', set)
  expect((await show('public_ip=203.0.113.7')).output).toMatch(/Public IP +10\.0\.0\.7 +203\.0\.113\.7/)
  expect(readFileSync(hosts, 'utf8')).toMatch(/^node1\S+ .*openshift_public_ip=203\.0\.113\.7$/m)
  expect(await show('ip=10.0.0.8')).toMatchObject({ status: 2, output: expect.stringContaining('has no variable') })
})

test("the lab's pretend hosts are never surveyed", async () => {
  const { status, output } = await commandIn(writeTree({}))('facts', 'survey', DEPLOY, '-i', copyInventory('lab'))
  expect({ status, output }).toEqual({ status: 2, output: expect.stringContaining('pretend') })
})

test.skipIf(!realVersion)('what real Ansible prints, writes with --tree and caches all import alike', async () => {
  const folder = writeTree({
    hosts: 'web1 ansible_connection=local ansible_python_interpreter="{{ ansible_playbook_python }}"',
  })
  const env = {
    ...process.env,
    ANSIBLE_FORCE_COLOR: '1',
    ANSIBLE_CACHE_PLUGIN: 'jsonfile',
    ANSIBLE_CACHE_PLUGIN_CONNECTION: 'cache',
  }
  const setup = (...args: string[]) =>
    execFileSync('ansible', ['all', '-i', 'hosts', '-m', 'setup', '-a', 'gather_subset=min', ...args], {
      cwd: folder,
      env,
    })
  writeFileSync(join(folder, 'plain'), setup('--tree', 'tree'))
  writeFileSync(join(folder, 'one-line'), setup('-o'))
  const [first, ...others] = ['plain', 'one-line', 'tree', 'cache'].map((name) =>
    importFor([join(folder, 'hosts')], join(folder, name)),
  )
  expect(first?.table.web1).toHaveProperty('ansible_distribution')
  expect(first?.table.web1).not.toHaveProperty('ansible_env')
  expect(others).toEqual([first, first, first])
})

describe.skipIf(!realVersion)('the survey, run by real Ansible', () => {
  async function site(password?: string) {
    const folder = writeTree({})
    const pretend = await pretendSite(folder, password)
    onTestFinished(pretend.stop)
    const facts = () => readFileSync(join(folder, 'facts.json'), 'utf8')
    return { ...pretend, folder, facts, phasecast: commandIn(folder, pretend.env) }
  }

  test('answers for each host, shows and keeps no secret, and changes the prediction', async () => {
    const { phasecast, playbook, hosts, registry, logins, facts, folder } = await site()
    const { status, output } = await phasecast('facts', 'survey', playbook, '-i', hosts, '-o', 'facts.json', '-vvv')
    expect(status, output).toBe(0)
    const answers = JSON.parse(facts())
    expect(answers, output).toMatchObject({
      one: {
        ...{ ansible_system: expect.any(String), resolves_to: ['192.0.2.10'], services: { NetworkManager: false } },
        ...{
          dns: { 'api.example.com': ['192.0.2.10'], 'phasecast.apps.example.com': [] },
          docker_info: { Driver: 'devicemapper' },
        },
        volume_groups: { 'docker-vg': '12.00g' },
        registries: { [registry]: { reachable: true, trusted: true, login: true } },
      },
      two: { registries: { [registry]: { trusted: true, login: null } } },
      wary: { registries: { [registry]: { reachable: true, trusted: false } } },
      down: { unreachable: true },
      localhost: { ansible_release: expect.stringContaining(realVersion!), programs: { keytool: expect.any(Boolean) } },
    })
    expect(answers.one.repositories).toEqual({ base: true, gone: false })
    expect(logins).toEqual([`puller:${PASSWORD}`])
    const kept = readdirSync(join(folder, 'home'), { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.json'),
    )
    expect(
      [output, facts(), ...kept.map((path) => readFileSync(join(folder, 'home', path), 'utf8'))].join(),
    ).not.toContain('hunter2')
    expect(existsSync(join(folder, 'fact-cache'))).toBe(false)

    const verdict = JSON.parse(
      (await phasecast('predict', playbook, '-i', hosts, '--facts', 'facts.json', '--json')).output,
    )
    expect(verdict.failure).toMatchObject({ task: 'NetworkManager runs', causes: [{ name: 'services' }] })
  })

  test.skipIf(!hasSshd)('runs on a control host over SSH, and finds that the login is refused', async () => {
    const { phasecast, playbook, hosts, registry, facts, folder, env } = await site('wrong')
    vi.stubEnv('PATH', env.PATH)
    onTestFinished(() => void vi.unstubAllEnvs())
    const sshd = await startSshd()
    onTestFinished(sshd.stop)
    const there = ['--ssh', sshd.destination, '--ssh-config', sshd.config, '--remote-tree', join(folder, 'tree')]
    const { status, output } = await phasecast('facts', 'survey', playbook, '-i', hosts, '-o', 'facts.json', ...there)
    expect(status, output).toBe(0)
    expect(JSON.parse(facts()).one.registries[registry]).toEqual({ reachable: true, trusted: true, login: false })
    expect(existsSync(/(\S+)\/survey\.yml/.exec(output)![1]!)).toBe(false)
  })
})
