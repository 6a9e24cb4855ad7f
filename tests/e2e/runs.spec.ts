import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { someOf } from '../../renderer/app/format'
import { copyInventory, DEPLOY, FIXTURES, installedFiles, LAB, MISTAKES } from '../support/lab'
import { realVersion, runAnsible } from '../support/real-ansible'
import { hasSshd, startSshd } from '../support/sshd'
import { expect, test } from './support'
import { actual, asTyped, breakAndFail, controls, latest, offer, RUN, run, terminal } from './support/runs'

const PHASES = MISTAKES.filter(({ playbook, inventory }) => playbook && inventory === 'lab')

test.skip(!realVersion, 'There is no ansible-playbook on PATH.')
test.describe.configure({ timeout: 900_000 })

async function installCleanly() {
  const hosts = copyInventory('lab')
  for (const playbook of ['playbooks/prerequisites.yml', DEPLOY]) {
    expect((await runAnsible(LAB, ['-i', hosts, playbook])).succeeded).toBe(true)
  }
  const files = installedFiles(hosts)
  rmSync(dirname(hosts), { recursive: true })
  return files
}
let clean: ReturnType<typeof installCleanly> | undefined
const cleanInstall = () => (clean ??= installCleanly())

function labInventory(app) {
  const folder = join(app.folder, `it's a "site" $(here)`)
  cpSync(join(FIXTURES, 'inventories/lab'), folder, { recursive: true })
  return join(folder, 'hosts')
}

test(
  'each phase is broken, fails where predicted, is mended and run alone, and the result is a clean install',
  { tag: '@ansible' },
  async ({ app }) => {
    void cleanInstall()
    const hosts = labInventory(app)
    await app.openInstall(LAB, hosts)
    await run(app, 'Run next')
    await expect(actual(app, 'prerequisites')).toHaveAttribute('data-actual', 'complete', RUN)

    for (const [index, mistake] of PHASES.entries()) {
      const { phase, variable } = mistake
      const byOverride = index % 2 === 1
      const right = await breakAndFail(app, mistake)
      if (!byOverride) await app.setVariable(variable, right)
      await run(app, 'Run next', byOverride ? { [variable]: asTyped(mistake) } : {})
      await expect(actual(app, phase)).toHaveAttribute('data-actual', 'complete', RUN)

      const remaining = await Promise.all(
        PHASES.slice(index + 1).map((later) => app.phase(later.phase).locator('.title').textContent()),
      )
      await expect(latest(app)).toContainText(
        remaining.length > 0 ? `Remaining: ${someOf(remaining, 3)}.` : 'Every phase is complete.',
      )
      if (byOverride) {
        await latest(app).getByRole('button', { name: 'Write the overrides into the inventory' }).click()
        await expect(app.phase(phase)).toHaveAttribute('data-status', 'pass', RUN)
      }
    }

    expect(installedFiles(hosts)).toEqual(await cleanInstall())
    await app.restart()
    await app.page.getByRole('tab', { name: 'Attempts' }).click()
    await expect(app.page.getByRole('list', { name: 'Attempts' }).getByRole('listitem')).toHaveCount(
      1 + 2 * PHASES.length,
    )
    await expect(controls(app)).toContainText('Every phase is complete.')

    await test.step('an edit then says which phase to go back to, and what will not be applied', async () => {
      const notice = app.page.getByRole('region', { name: 'What the edit means' })
      await app.setVariable('openshift_master_default_subdomain', 'cloud.lab.example.com')
      await expect(notice).toContainText('This also changes master-config.yaml: go back to Master Install.')

      await app.setVariable('openshift_master_cluster_hostname', 'api.lab.example.com')
      await expect(notice).toContainText('A second attempt will not apply this change.')
      await expect(notice.getByRole('button', { name: 'Redeploy the certificates' })).toBeVisible()
      await notice.getByRole('button', { name: /^Show/ }).click()
      await expect(app.page.getByRole('dialog')).toContainText('api.lab.example.com')
      await expect(app.page.getByRole('dialog').getByRole('button', { name: 'master.server.crt' })).toHaveCount(1)
    })
  },
)

test('the same works over SSH, through a cut connection and a reload', { tag: '@ansible' }, async ({ app }) => {
  test.skip(!hasSshd, 'No sshd can be started.')
  const sshd = await startSshd()
  try {
    await app.openInstall(LAB, labInventory(app), 'elsewhere')
    await app.command('Control host')
    await app.page.getByRole('textbox', { name: 'Control host' }).fill(sshd.destination)
    await app.page.getByLabel('Playbooks there').fill(LAB)
    await app.page.getByLabel('SSH config file').fill(`"${sshd.config}"`)
    await app.page.getByRole('button', { name: 'Save and check' }).click()
    await expect(terminal(app)).toContainText(`Ansible ${realVersion} on control-host suits these playbooks.`, RUN)

    const [master, hosted] = ['master', 'hosted'].map((id) => PHASES.find(({ phase }) => phase === id))
    await app.setVariable(master.variable, master.wrong)
    const dialog = await offer(app, 'Run the rest')
    await dialog.getByRole('button', { name: 'Run anyway' }).click(RUN)
    await expect(actual(app, 'master')).toHaveAttribute('data-actual', 'failed', { timeout: 4 * RUN.timeout })
    await expect(latest(app)).toContainText('It failed where predicted.')

    await run(app, 'Run next', { [master.variable]: asTyped(master), lab_control_plane_start_seconds: '6' })
    await expect(latest(app)).toContainText('Wait for', RUN)
    sshd.cut()
    await expect(terminal(app)).toContainText('The run goes on there.', RUN)
    await app.page.reload()
    await expect(terminal(app)).toContainText('The run goes on there.', RUN)
    sshd.mend()
    await expect(actual(app, 'master')).toHaveAttribute('data-actual', 'complete', RUN)
    await expect(latest(app)).toContainText('Remaining: Node Join, Hosted Install, Web Console Install.')
    await app.setVariable(master.variable, asTyped(master))

    await run(app, 'Run next')
    await expect(actual(app, 'node_join')).toHaveAttribute('data-actual', 'complete', RUN)

    await app.setVariable(hosted.variable, await breakAndFail(app, hosted))
    await run(app, 'Run the rest')
    await expect(controls(app)).toContainText('Every phase is complete.', RUN)
    const [workspace] = readdirSync(join(sshd.home, '.phasecast'))
    expect(installedFiles(join(sshd.home, '.phasecast', workspace, 'inventory/0/hosts'))).toEqual(await cleanInstall())
  } finally {
    sshd.stop()
  }
})

test(
  'killing the service during a whole run loses nothing, and a failure that was not predicted is marked as a miss',
  { tag: '@ansible' },
  async ({ app }) => {
    const hosts = labInventory(app)
    // The lab's registry lacks every image, and the prediction has not been told.
    writeFileSync(join(dirname(hosts), 'images.txt'), 'registry.lab.example.com/other:1\n')
    await app.openInstall(LAB, hosts)
    await app.planned()
    await app.command('Run the whole install')
    await app.page.getByRole('dialog').getByRole('button', { name: 'Run', exact: true }).click(RUN)
    await expect(latest(app)).toContainText('Whole install is running', RUN)
    await expect(actual(app, 'initialize')).toHaveAttribute('data-actual', /running|complete/, RUN)
    await app.restart('SIGKILL')

    await expect(actual(app, 'health')).toHaveAttribute('data-actual', 'failed', RUN)
    await expect(actual(app, 'prerequisites')).toHaveAttribute('data-actual', 'complete')
    await expect(latest(app).locator('[data-score="miss"]')).toContainText('It was predicted to pass, and it failed.')
    await expect(app.phase('health')).toHaveAttribute('data-status', /fail|at-risk/, RUN)

    const [workspace] = readdirSync(join(app.home, 'workspaces'))
    const recording = readFileSync(join(app.home, 'workspaces', workspace, 'attempts/0002/recording.jsonl'), 'utf8')
    const output = readFileSync(join(app.home, 'workspaces', workspace, 'attempts/0002/output.log'), 'utf8')
    expect(recording).toContain('"event":"end"')
    expect(recording.match(/"event":"task"/g)).toHaveLength(output.match(/TASK \[/g).length)
  },
)
