import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from './support'
import { openSite } from './support/sites'

test('what is being typed for a host stays with it when the rows shift', async ({ app }) => {
  const hosts = await openSite(app, { hosts: 'web2 port=8080\nweb3 port=8080\n' })
  await app.show('Hosts')
  await app.page.getByLabel('Address that web2 is reached at').pressSequentially('10.0.0.2')
  writeFileSync(hosts, 'web1 port=8080\nweb2 port=8080\nweb3 port=8080\n')
  await expect(app.page.getByRole('rowheader')).toHaveText(['web1', 'web2', 'web3'])
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByText('Set ansible_host for web2')).toBeVisible()
  await app.save()
  expect(readFileSync(hosts, 'utf8')).toContain('web1 port=8080\nweb2 port=8080 ansible_host=10.0.0.2\n')
})

test('an edit that is undone before its prediction leaves the table', async ({ app }) => {
  const { page } = app
  await page.clock.install()
  await openSite(app, { hosts: 'web1 port=8080\n' })
  await app.show('Hosts')
  const address = page.getByLabel('Address that web1 is reached at')
  await address.fill('10.0.0.1')
  // A prediction starts after a pause, which never ends while the clock stands.
  await page.clock.pauseAt(Date.now() + 60_000)
  await address.press('Enter')
  await page.getByRole('button', { name: 'Undo' }).click()
  await page.clock.resume()
  await expect(address).toHaveValue('')
})
