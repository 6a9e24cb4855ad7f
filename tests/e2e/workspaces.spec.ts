import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { LAB } from '../support/lab'
import { expect, test } from './support'
import { openSite, SHOW_PORT } from './support/sites'

/** `port: 443` and `db_password: vaulted-secret`, by ansible-vault with the password `vault-word`. */
const VAULT = `$ANSIBLE_VAULT;1.1;AES256
38623130373263666638386264663139393739643563343731643962313563333261373732353439
3431643033633839623838366461366230396466626438330a646639333733363533346535666163
63383862316630613731306162623566313462633531313361366638303534313635653835643837
3865636663303133320a636333653761643238323637346139663664323132666639653930356366
39333537666265656231373035346533613234316631616430373932303061353836346665346336
6439353032653065623533363563386465366536386636303132
`

test('an install starts from a template, for the release that was found', async ({ app, target }) => {
  const { page } = app
  await page.getByRole('button', { name: 'Open my install' }).click()
  await page.getByLabel('Playbooks', { exact: true }).fill(app.folder)
  await expect(page.getByText('This folder has no playbooks/deploy_cluster.yml')).toBeVisible()
  if (target === 'browser') {
    await page.getByRole('button', { name: 'Browse…' }).first().click()
    await page.getByLabel('Path').fill(`"${join(LAB, '..')}"`)
    await page.getByRole('option', { name: 'lab', exact: true }).click()
    await page.getByRole('button', { name: 'Choose' }).click()
  } else await page.getByLabel('Playbooks', { exact: true }).fill(LAB)
  await expect(page.getByText('Found release 3.11')).toBeVisible()

  await page.getByLabel('Highly available').check()
  const taken = app.write({ taken: 'mine' })
  await page.getByLabel('Save the new inventory as').fill(taken)
  await page.keyboard.press('Enter')
  await expect(page.getByText('That already exists')).toBeVisible()
  await page.getByLabel('Save the new inventory as').fill(join(app.folder, 'new/hosts'))
  await page.keyboard.press('Enter')
  await expect(app.phase('loadbalancer')).toHaveAttribute('data-status', 'pass')

  await app.command('Close workspace')
  await page.getByRole('button', { name: 'Remove new/hosts' }).click()
  await page.getByRole('button', { name: 'Remove', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Recent workspaces' })).toHaveCount(0)
  expect([readFileSync(taken, 'utf8'), existsSync(join(app.folder, 'new/hosts'))]).toEqual(['mine', true])
})

test('the failure in a dropped log is a risk, until it is marked as fixed on the host', async ({ app }) => {
  await openSite(app, {
    'site.yml': '- { name: Web, hosts: all, gather_facts: false, tasks: [{ name: Start, command: start }] }',
    hosts: 'web1\n',
  })
  const log = [
    'PLAY [Web] *****',
    '',
    'TASK [Start] *****',
    'fatal: [web1]: FAILED! => {"msg": "disk full"}',
    '',
    'PLAY RECAP *****',
    'web1 : ok=0 changed=0 unreachable=0 failed=1',
    '',
  ]
  await app.drop('notes.txt', 'Ask about the disk.\n')
  await expect(app.page.getByRole('alert')).toContainText('neither a recording nor the output of ansible-playbook')
  await app.drop('this morning.log', log.join('\n'))
  await expect(app.explanation.getByRole('group', { name: 'Risks' })).toContainText('disk full')
  await expect(app.editor).toHaveText('web1')
  await app.explanation.getByRole('button', { name: 'Mark as fixed on the host' }).click()
  await expect(app.explanation.getByRole('group', { name: 'Risks' })).toHaveCount(0)
  await expect(app.headline).toHaveText('The install should pass')
})

test('a vault opens with its password, which is not stored', async ({ app }) => {
  await openSite(app, { hosts: 'web1 port=8080\n', 'host_vars/web1.yml': VAULT })
  await app.page.getByRole('button', { name: 'Unlock…' }).click()
  await app.page.getByLabel('Vault password').fill('wrong')
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByText('That password opens nothing')).toBeVisible()
  await app.page.getByLabel('Vault password').fill('vault-word')
  await app.page.keyboard.press('Enter')
  await expect(app.headline).toHaveText('Check the port will fail')

  await app.restart()
  await expect(app.page.getByRole('button', { name: 'Unlock…' })).toBeVisible()
  expect(JSON.stringify(app.stored())).not.toMatch(/vault-word|vaulted-secret/)
})

test('a dynamic inventory script runs only when the user asks', async ({ app }) => {
  const script = app.write({
    'cloud.sh': `#!/bin/sh\ntouch ran\necho '{"web": ["a"], "_meta": {}}'\n`,
    'group_vars/web.yml': 'port: 80\n',
  })
  chmodSync(script, 0o755)
  await app.openInstall(app.write({ 'tree/site.yml': SHOW_PORT }), script)
  await expect(app.headline).toHaveText('No prediction')
  await app.page.getByRole('button', { name: 'Run it…' }).click()
  await expect(app.page.getByRole('dialog')).toContainText('It runs as you')
  expect(existsSync(join(app.folder, 'ran'))).toBe(false)
  await app.page.getByRole('dialog').getByRole('button', { name: 'Run', exact: true }).click()
  await expect(app.explanation).toContainText('port 80 is privileged')
})
