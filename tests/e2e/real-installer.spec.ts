import { inventoryFrom } from '../../electron/service/setup/templates'
import { expect, test } from './support'
import { NO_REAL_TREE, REAL_TREE } from './support/real-installer'

if (NO_REAL_TREE) console.log(`real-installer.spec.ts is skipped: it ${NO_REAL_TREE}`)
test.skip(Boolean(NO_REAL_TREE))

test('on real 3.11 the task browser reaches the last of thousands of results, and draws only a screenful', async ({
  app,
}) => {
  await app.openInstall(REAL_TREE, app.write({ hosts: inventoryFrom('disconnected') }))
  await expect(app.headline).toHaveText('The install should pass')
  await app.show('Tasks')
  await app.page.getByLabel('Show skipped').check()
  await expect(app.page.getByText(/^4,\d{3} predicted results$/)).toBeVisible()
  const rows = app.page.getByRole('listbox').getByRole('option')
  await app.page.getByRole('listbox').press('End')
  await expect(rows.last()).toHaveAttribute('aria-selected', 'true')
  await expect(rows.last()).toContainText('example.com')
  expect(await rows.count()).toBeLessThan(50)
})
