import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pretendSite } from '../site/pretend-site'
import { realVersion } from '../support/real-ansible'
import { expect, test } from './support'

const NODE = 'node1.lab.example.com'

test('facts are typed and imported, an identity is overridden and undone, and the packing list is checked', async ({
  app,
}) => {
  const { page } = app
  await app.openLab()
  const row = page.getByRole('row', { name: NODE })

  await test.step('too little memory fails the health check, until it is forgotten', async () => {
    await app.show('Site')
    await page.getByRole('button', { name: 'Facts of master.lab.example.com' }).click()
    await expect(page.getByLabel('Hostname', { exact: true })).toBeFocused()
    await page.getByLabel('Memory').fill('8192')
    await page.getByRole('button', { name: 'Save', exact: true }).click()
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Write it as 16 GB')
    await page.getByLabel('Memory').fill('8 GB')
    await page.getByRole('button', { name: 'Save', exact: true }).click()
    await expect(app.headline).toHaveText('Health Check will fail')
    await page.getByRole('button', { name: 'Facts of master.lab.example.com' }).click()
    await page.getByRole('button', { name: 'Forget these facts' }).click()
    await page.getByRole('button', { name: 'Forget', exact: true }).click()
    await expect(app.headline).toHaveText('The install should pass')
  })

  await test.step('an imported address replaces the recorded one', async () => {
    await app.pick(
      app.write({
        'setup.txt': 'node1 | SUCCESS => {"ansible_facts": {"ansible_default_ipv4": {"address": "10.0.0.7"}}}\n',
      }),
      () => app.command('Import facts of hosts'),
    )
    await expect(page.getByRole('table', { name: 'Facts of hosts' })).toContainText('10.0.0.7')
    await app.show('Identity')
    await expect(row).toContainText('10.0.0.7')
  })

  await test.step('an override goes into the inventory, with undo', async () => {
    await expect(page.getByLabel(`IP of ${NODE}`, { exact: true })).toHaveCount(0)
    await page.getByLabel(`Public IP of ${NODE}`).fill('203.0.113.7')
    await page.keyboard.press('Enter')
    await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible()
    await app.show('Inventory')
    await expect(app.editor).toContainText('openshift_public_ip=203.0.113.7')
    await page.getByRole('button', { name: 'Undo' }).click()
    await expect(app.editor).not.toContainText('openshift_public_ip')
  })

  await test.step('the exported list, less one image, is a mirror that stops a phase', async () => {
    await app.show('Packing')
    await page.getByRole('group', { name: 'Images for Health Check' }).getByText('coreos/etcd').click()
    await expect(page.getByText('quay.io/coreos/etcd:v3.2.26')).toBeVisible()
    const folder = join(app.folder, 'carry')
    mkdirSync(folder)
    await app.predicted()
    await app.pick(folder, () => page.getByRole('button', { name: 'Export…' }).click())
    await expect(page.getByText('Wrote 6 files')).toBeVisible()
    const held = readFileSync(join(folder, 'needed-images.txt'), 'utf8').replace(/.*web-console.*/, '')
    await app.pick(app.write({ 'mirror.txt': held }), () =>
      page.getByRole('button', { name: 'List of images…' }).click(),
    )
    await expect(page.getByRole('main').getByRole('alert')).toContainText('Web Console Install is the first phase')
  })
})

test('a survey runs in the terminal, and the prediction takes up its answers @ansible', async ({ app }) => {
  test.skip(!realVersion, 'There is no ansible-playbook on PATH.')
  const site = await pretendSite(join(app.folder, 'site'))
  try {
    await app.stop()
    await app.start(site.env)
    await app.openInstall(site.playbook, site.hosts)
    await app.show('Identity')
    await expect(app.page.getByRole('row', { name: /^one/ })).toContainText('made up')
    await app.show('Site')
    await app.page.getByRole('button', { name: 'Survey…' }).click()
    await app.page.getByRole('dialog').getByRole('button', { name: 'Survey', exact: true }).click()
    await expect(app.page.getByRole('row', { name: /^one/ })).toContainText('NetworkManager is not running', {
      timeout: 90_000,
    })
    await expect(app.explanation).toContainText('NetworkManager runs')
  } finally {
    site.stop()
  }
})
