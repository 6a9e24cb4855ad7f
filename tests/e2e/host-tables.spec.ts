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

test('the mark of an assumed size is explained while any size has it', async ({ app }) => {
  await openSite(app, { hosts: 'web1 port=8080\n', 'site.yml': '- { hosts: all, tasks: [ping: ] }' })
  await app.show('Site')
  await app.page.getByRole('button', { name: 'All hosts…' }).click()
  await app.page.getByLabel('Memory').fill('8 GB')
  await app.page.keyboard.press('Enter')
  await app.noDialog()
  await app.show('Hosts')
  await expect(app.page.getByRole('row', { name: 'web1' })).toContainText(/8 GB RAM\s*~\d+ GB disk/)
  await expect(app.page.getByRole('main')).toContainText('Sizes marked ~ are assumed.')
})
