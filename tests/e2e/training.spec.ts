import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { realVersion } from '../support/real-ansible'
import { expect, test, type App } from './support'
import { terminal } from './support/runs'
import { openSite } from './support/sites'

const exercise = (app: App) => app.page.getByRole('region', { name: 'Exercise' })
const dialog = (app: App) => app.page.getByRole('dialog')

async function run(app: App, button: string, where = 'This run is simulated') {
  await exercise(app).getByRole('button', { name: button }).click()
  await expect(dialog(app)).toContainText(where)
  await expect(dialog(app).locator('ol[aria-busy="false"]')).toBeVisible()
  await expect(dialog(app)).not.toContainText(/predicted/i)
  await dialog(app).getByRole('button', { name: 'Run', exact: true }).click()
}

test('a student with no Ansible does the first exercise from start to debrief, and looks back', async ({ app }) => {
  test.slow()
  await app.stop()
  await app.start({ PATH: app.folder })
  await app.page.getByRole('button', { name: 'Do the exercises' }).click()
  await expect(dialog(app)).toContainText('0 of 12 solved')
  await expect(app.page.getByRole('button', { name: 'Start here' })).toBeFocused()
  await app.page.keyboard.press('Enter')

  await expect(exercise(app)).toContainText('Simulated runs')
  await expect(exercise(app).getByRole('list', { name: 'Checklist' })).toBeVisible()
  await app.predicted()
  await expect(app.page.locator('body')).not.toContainText(/will fail|Predicted to/)
  await expect(app.page.locator('.cm-lintRange')).toHaveCount(0)

  await exercise(app).getByLabel('Speed').selectOption('Very fast')
  await run(app, 'Run the install')
  await expect(exercise(app)).toContainText('It failed', { timeout: 60_000 })
  await expect(terminal(app)).toContainText('is not a kind of identity provider')

  await exercise(app).getByRole('button', { name: 'Look at the hosts' }).click()
  await expect(terminal(app)).toContainText('[root@master ~]#')
  await expect(app.page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused()
  await app.page.keyboard.type('help\nls /etc/origin/master\n')
  await expect(terminal(app)).toContainText('master.server.crt')
  await exercise(app).getByRole('button', { name: 'Give me a hint' }).click()
  await expect(exercise(app)).toContainText('Hint 1 of 3')

  await app.setVariable(
    'openshift_master_identity_providers',
    "[{'name': 'mine', 'kind': 'HTPasswdPasswordIdentityProvider'}]",
  )
  await run(app, 'Resume')
  await expect(app.page.getByRole('status', { name: 'Debrief' })).toContainText('The routine is always the same', {
    timeout: 90_000,
  })

  await app.show('Look back')
  await app.page
    .getByRole('combobox', { name: 'Run', exact: true })
    .selectOption({ label: 'Attempt 2: Whole install (simulated)' })
  await app.page.getByRole('button', { name: 'Jump to the failure' }).click()
  await expect(terminal(app)).toContainText(/fatal: .*End of playback/)
  await app.page
    .getByRole('combobox', { name: 'Compare with' })
    .selectOption({ label: 'Attempt 3: Master Install (simulated)' })
  await expect(app.page.getByRole('region', { name: 'What changed in the inventory' })).toContainText(
    'openshift_master_identity_providers',
  )
  await expect(app.page.getByRole('region', { name: 'Where the results first part' })).toContainText(
    'Translate the identity providers',
  )

  await app.restart()
  await exercise(app).getByRole('button', { name: 'All exercises' }).click()
  await expect(dialog(app)).toContainText('1 of 12 solved')
  await dialog(app).getByRole('button', { name: 'Export progress…' }).click()
  await app.page.getByLabel('Your name').fill('Ann')
  await app.pick(join(app.folder, 'progress.csv'), () => app.page.keyboard.press('Enter'))
  await expect(app.page.getByText('Your progress is in')).toBeVisible()
  expect(readFileSync(join(app.folder, 'progress.csv'), 'utf8')).toContain(
    '"Your first failed install","solved","simulated"',
  )
})

test('a trainer makes an exercise from a broken workspace, and opens it', async ({ app }) => {
  await app.openLab()
  await app.setVariable('etcd_client_port', '2380')
  await app.command('Make an exercise')
  const fields = {
    Title: 'One <b>port</b>',
    Story: 'Someone tidied `etcd`.',
    Debrief: 'Two ports.',
    'Course folder': `"${join(app.folder, 'Week 1')}"`,
  }
  for (const [label, text] of Object.entries(fields)) await dialog(app).getByLabel(label, { exact: true }).fill(text)
  await dialog(app).getByRole('button', { name: 'Make the exercise' }).click()
  await app.page.getByRole('button', { name: 'Try it' }).click({ timeout: 60_000 })
  await app.page.getByRole('region', { name: 'Week 1' }).getByRole('button', { name: 'One <b>port</b>' }).click()
  await expect(exercise(app)).toContainText('Someone tidied etcd.')
  await expect(app.editor).toContainText('etcd_client_port=2380')

  await exercise(app).getByRole('button', { name: 'Show the prediction' }).click()
  await dialog(app).getByRole('button', { name: 'Show it' }).click()
  // Before Electron 29 the simulator cannot be confined, so the Python of a course that is not ours is refused.
  const refused = /Electron\/2[5-8]\./.test(await app.page.evaluate(() => navigator.userAgent))
  await expect(app.headline).toContainText(refused ? 'cannot tell' : 'etcd Install will fail')
})

test('with Ansible on the machine, an exercise is a real run of the lab', { tag: '@ansible' }, async ({ app }) => {
  test.skip(!realVersion, 'There is no ansible-playbook on PATH.')
  test.slow()
  await app.page.getByRole('button', { name: 'Do the exercises' }).click()
  await app.page.getByRole('button', { name: 'So close to the end' }).click()
  await expect(exercise(app)).toContainText('Real Ansible')
  await run(app, 'Run the install', 'on this machine')
  await expect(exercise(app)).toContainText('It failed', { timeout: 240_000 })

  await app.replaceLine('nodeselector', 'openshift_web_console_install=false')
  await app.save()
  await expect(exercise(app)).toContainText('Web Console Install no longer runs.')

  await app.replaceLine(
    'console_install',
    "openshift_web_console_nodeselector={'node-role.kubernetes.io/infra': 'true'}",
  )
  await run(app, 'Resume', 'on this machine')
  await expect(app.page.getByRole('status', { name: 'Debrief' })).toBeVisible({ timeout: 90_000 })
})

test('the prediction comes into view when a student asks for it', async ({ app }) => {
  await app.page.getByRole('button', { name: 'Do the exercises' }).click()
  await app.page.getByRole('button', { name: 'The fix that does not take' }).click()
  for (const name of ['Give me a hint', 'Another hint', 'The last hint', 'Show the prediction'])
    await exercise(app).getByRole('button', { name }).click()
  await dialog(app).getByRole('button', { name: 'Show it' }).click()
  await expect(app.headline).toHaveText('Node Join will fail')
  await expect(app.headline).toBeInViewport({ ratio: 1 })
})

test('Look back stays on the chosen run, and tells two runs of one log apart', async ({ app }) => {
  const { page } = app
  const log = (status: string) =>
    `PLAY [Check the port] ****\n\nTASK [Look] ****\n${status}: [web1]\n\nPLAY RECAP ****\nweb1 : ok=1 changed=0 unreachable=0 failed=0\n\n`
  const add = (name: string, text: string) =>
    app.pick(app.write({ [name]: text }), () => app.command('Add a recording or log'))
  const shown = page.getByRole('combobox', { name: 'Run', exact: true })
  await openSite(app, { hosts: 'web1 port=8080\n' })
  await app.show('Look back')
  await add('both.log', log('ok') + log('skipping'))
  await shown.selectOption({ label: 'both.log' })
  await add('later.log', log('ok'))
  await expect(shown).toContainText('later.log')
  await expect(shown).toHaveValue(/both\.log$/)

  await page.getByRole('combobox', { name: 'Run, which in the file' }).selectOption({ index: 0 })
  await page.getByRole('combobox', { name: 'Compare with', exact: true }).selectOption({ label: 'both.log' })
  await expect(page.getByRole('main').locator('th')).toHaveText(['Task', 'both.log, run 1', 'both.log, run 2'])
})
