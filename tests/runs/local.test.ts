import { execFileSync } from 'node:child_process'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { realVersion } from '../support/real-ansible'
import { AWKWARD, filesHolding, filesIn, makeSite, until } from './site'

describe.skipIf(!realVersion)('real runs on this machine', () => {
  test('a run stops before a predicted failure, fails there when told to go on, and resumes by an override', async () => {
    const site = makeSite({ vars: 'break_second=true', name: AWKWARD })
    const stopped = await site.run('resume')
    expect(stopped).toMatchObject({
      code: 2,
      output: expect.stringContaining('Second is predicted to fail at "Check second"'),
    })

    const failed = await site.run('resume', '--yes')
    expect(failed.code).toBe(1)
    expect(failed.output).toContain('It failed where predicted.\nRemaining: Second, Third.')
    expect((await site.run('run', '--phase', 'third')).output).toContain(
      'Third is blocked: Second must complete first.',
    )

    const resumed = await site.run('resume', '-e', JSON.stringify({ break_second: false, greeting: AWKWARD }))
    expect(resumed).toMatchObject({
      code: 0,
      output: expect.stringContaining(JSON.stringify(`greeting is ${AWKWARD}.`)),
    })
    const { states, attempts } = await site.status()
    expect(states).toEqual({ first: 'complete', second: 'complete', third: 'complete' })
    expect(attempts.map(({ phase, outcome, score }) => `${phase} ${outcome} ${score.kind}`)).toEqual([
      'first complete hit',
      'second failed hit',
      'second complete hit',
      'third complete hit',
    ])
    expect(attempts[2].command).not.toContain('greeting')
    expect(filesIn(site.top).map((path) => basename(path))).not.toContain('pwned')
  })

  test('a phase in which one host fails is not complete, and nor are those that the others went on to', async () => {
    // Ansible splits its list of plugin folders at each colon.
    const site = makeSite({ name: 'at 12:30' })
    site.write('inventory/host_vars/two.yml', 'break_second: true\n')
    expect((await site.run('run', '--yes')).code).toBe(1)
    expect((await site.status()).states).toEqual({ first: 'complete', second: 'failed', third: 'partial' })

    const uninstall = join(site.tree, 'playbooks/adhoc/uninstall.yml')
    expect(await site.run('run', uninstall)).toMatchObject({
      code: 2,
      output: expect.stringContaining('cannot be undone'),
    })
    expect((await site.run('run', uninstall, '--yes')).output).toContain(
      'The phases are reset. Remaining: First, Second, Third.',
    )
  })

  test('a run outlives its killed starter, keeps a second one out, and is picked up', async () => {
    const site = makeSite()
    const release = join(site.folder, 'release')
    const first = site.start('run', '--phase', 'first', '-e', `hold_first=${release}`)
    await first.shows('TASK [Hold first]')
    first.child.kill('SIGKILL')
    expect(await site.run('run', '--phase', 'first')).toMatchObject({
      code: 2,
      output: expect.stringContaining('is still running'),
    })

    const resumed = site.start('resume')
    await resumed.shows('TASK [Hold first]')
    writeFileSync(release, '')
    expect((await resumed.done).code).toBe(0)
    const { attempts } = await site.status()
    expect(attempts.map(({ outcome }) => outcome)).toEqual(['complete', 'complete', 'complete'])
    expect(attempts[0].result.resultCount).toBe(attempts[1].result.resultCount)
  })

  test('after a power cut the run shows as interrupted, with all that it had recorded and without its overrides', async () => {
    const site = makeSite()
    const running = site.start('run', '-e', `hold_second=${site.folder}/never admin_password=hunter2secret`)
    await running.shows('TASK [Hold second]')
    const folder = join(site.workspace(), 'attempts/0001')
    expect(statSync(join(folder, 'overrides.json')).mode & 0o777).toBe(0o600)
    expect(
      execFileSync('ps', ['-ww', '-o', 'args=', '-g', readFileSync(join(folder, 'group'), 'utf8').trim()], {
        encoding: 'utf8',
      }),
    ).not.toContain('hunter2secret')
    running.child.kill('SIGKILL')
    process.kill(-Number(readFileSync(join(folder, 'group'), 'utf8')), 'SIGKILL')

    const { states, attempts } = await site.status()
    expect(states).toEqual({ first: 'complete', second: 'interrupted', third: 'pending' })
    expect(attempts[0]).toMatchObject({
      outcome: 'interrupted',
      result: { stoppedAt: 'Hold second' },
      overrides: { admin_password: '********' },
    })
    expect(filesHolding(site.home, 'hunter2secret')).toEqual([])
    expect(filesIn(site.home).filter((path) => statSync(path).mode & 0o077)).toEqual([])
  })

  test('Ansible asks for passwords in the terminal, unseen and unrecorded, and Ctrl-C interrupts it', async () => {
    const site = makeSite()
    const password = site.write('password', 'opensesame\n')
    const secrets = site.write('inventory/group_vars/all.yml', `hold_first: ${site.folder}/never\n`)
    execFileSync('ansible-vault', ['encrypt', '--vault-password-file', password, secrets], { stdio: 'ignore' })
    const seat = site.sitAt('resume', '-K', '--ask-vault-pass')
    await seat.answer('for the prediction: ', 'opensesame\r')
    await seat.answer('BECOME password: ', 'becomesecret\r')
    await seat.answer('Vault password: ', 'opensesame\r')
    await seat.answer('TASK [Hold first]', '\x03')
    const { code, output } = await seat.done
    expect(code).toBe(130)
    expect(output).toContain('First (attempt 1) was interrupted.')
    expect(output).not.toMatch(/opensesame|becomesecret/)
    expect([...filesHolding(site.home, 'opensesame'), ...filesHolding(site.home, 'becomesecret')]).toEqual([])
  })

  test('a run that was picked up shows its retries as they happen, and Ctrl-C reaches it', async () => {
    const site = makeSite()
    const first = site.start('resume', '-e', `hold_first=${site.folder}/never`)
    await first.shows('TASK [Hold first]')
    first.child.kill('SIGKILL')
    const seat = site.sitAt('resume')
    await seat.answer('FAILED - RETRYING', '\x03')
    expect(await seat.done).toMatchObject({ code: 130, output: expect.stringContaining('It was at "Hold first".') })
  })

  test('of two runs that are started at once, one runs', async () => {
    const site = makeSite()
    const args = ['--phase', 'first', '-e', `hold_first=${site.folder}/release`]
    const runs = [site.start('run', ...args), site.start('run', ...args)]
    expect(await Promise.race(runs.map(({ done }) => done))).toMatchObject({
      code: 2,
      output: expect.stringMatching(/still running|just started/),
    })
    site.write('release', '')
    expect((await Promise.all(runs.map(({ done }) => done))).map(({ code }) => code).sort()).toEqual([0, 2])
  })

  test('an edit that is saved during a run stops it before the next phase', async () => {
    const site = makeSite()
    const running = site.start('resume', '-e', `hold_first=${site.folder}/release`)
    await until(() => expect(running.output).toContain('TASK [Hold first]'))
    site.setVars('greeting=changed')
    site.write('release', '')
    expect((await running.done).output).toContain('Second was not started, because the inventory has changed')
  })

  test('after an edit to what a completed phase did, resuming asks first, and going back does not', async () => {
    const site = makeSite({ vars: 'motd=old' })
    const task = `\n    - copy: { dest: "{{ inventory_dir }}/../motd", content: "{{ motd }}" }\n      run_once: true`
    const first = join(site.tree, 'playbooks/first.yml')
    writeFileSync(first, readFileSync(first, 'utf8').replace('\n    - name: Check first', `${task}$&`))
    expect((await site.run('run', '--phase', 'first')).code).toBe(0)

    site.setVars('motd=new')
    expect(await site.run('resume', '--yes')).toMatchObject({
      code: 2,
      output: expect.stringMatching(/go back to First[^]*Give --force/),
    })
    expect((await site.run('run', '--from', 'first', '--dry-run')).output).not.toContain('go back')
  })

  test('playbooks from a bundle run only once they are trusted, which --yes does not do', async () => {
    const site = makeSite()
    await site.run('status')
    const file = join(site.workspace(), 'workspace.json')
    const stored = JSON.parse(readFileSync(file, 'utf8'))
    stored.data.workspace.untrusted = true
    writeFileSync(file, JSON.stringify(stored))
    expect(await site.run('resume', '--yes', '--force')).toMatchObject({
      code: 2,
      output: expect.stringContaining('Give --trust'),
    })
    expect(await site.run('run', '--export-script', 'install.sh')).toMatchObject({
      code: 2,
      output: expect.stringContaining('--trust'),
    })
    expect((await site.run('run', '--phase', 'first', '--trust')).code).toBe(0)
    expect(readFileSync(file, 'utf8')).not.toContain('untrusted')
  })

  test('an Ansible that the tree was not made for is named, with the one to install', async () => {
    const site = makeSite()
    site.write('tree/requirements.txt', 'ansible==2.4.3\n')
    const { code, output } = await site.run('resume')
    expect(code).toBe(2)
    expect(output).toContain(`Ansible ${realVersion} on this machine is newer than these playbooks`)
    expect(output).toContain("pip install --user 'ansible==2.4.3'")
  })
})

test('with no working Ansible a run says what to install, and the status still shows', async () => {
  const site = makeSite()
  writeFileSync(join(site.folder, 'ansible-playbook'), '#!/bin/sh\nexit 127\n', { mode: 0o755 })
  const { code, output } = await site.run('resume', '--ansible-folder', site.folder)
  expect(code).toBe(2)
  expect(output).toContain('There is no working ansible-playbook on this machine. Install Ansible')
  expect((await site.status()).remaining).toEqual(['first', 'second', 'third'])
})
