import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from './support'
import { openSite } from './support/sites'

test('a site goes out as a bundle without its secrets and names, comes back, and gives a report', async ({ app }) => {
  const { page } = app
  const [bundle, report] = ['site.phasecast', 'report.html'].map((name) => join(app.folder, name))
  await openSite(app, { hosts: 'web1.acmebank.com port=80 db_password=Planted1\n' })
  await app.command('Export a bundle')
  const sent = page.getByLabel('The file as it will be sent')
  await expect(sent).toHaveValue('web1.acmebank.com port=80 db_password=xxxxxxx1\n')
  await page.getByLabel('Replace host names and addresses').check()
  await expect(sent).toHaveValue(/^web1\.(?!acmebank)\w{8}\.com /)
  await expect(page.getByText('The bundle predicts the same: fail')).toBeVisible()
  const [host] = (await sent.inputValue()).split(' ')
  await app.pick(bundle, () => page.getByRole('button', { name: 'Save…' }).click())
  await app.noDialog()
  expect(String(gunzipSync(readFileSync(bundle)))).not.toMatch(/Planted|acmebank/)

  await app.pick(bundle, () => app.command('Open a bundle'))
  await expect(app.editor).toContainText(host)
  await expect(app.explanation).toContainText('port 80 is privileged')

  await app.pick(report, () => app.command('Export a report'))
  await expect(page.getByText(`Saved as ${report}`)).toBeVisible()
  expect(readFileSync(report, 'utf8')).toContain(host)
})
