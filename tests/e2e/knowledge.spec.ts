import { expect, test } from './support'

test('the editor explains a variable, completes one, and offers a fix that it has simulated', async ({ app }) => {
  await app.openLab()
  const { page } = app

  await app.editor.getByText('openshift_master_default_subdomain').hover()
  const card = page.getByRole('region', { name: 'About openshift_master_default_subdomain' })
  await expect(card).toContainText('apps.lab.example.com')
  await expect(card).toContainText(/for every host, set\s+by\s+\[OSEv3\].*Read by \d+ task/s)
  await page.mouse.move(0, 0)
  await expect(card).toBeHidden()

  await app.editor.locator('.cm-line', { hasText: /^openshift_hosted_registry_storage_kind=/ }).click()
  await page.keyboard.press('End')
  await page.keyboard.press('Shift+Home')
  await page.keyboard.type('openshift_hosted_registry_storage_k')
  await expect(page.getByRole('option', { name: 'openshift_hosted_registry_storage_kind' })).toBeVisible()
  await page.keyboard.press('ArrowDown')
  await expect(page.getByRole('region', { name: 'About openshift_hosted_registry_storage_kind' })).toBeVisible()
  await page.keyboard.press('Enter')
  await page.keyboard.type('nfs')

  await expect(app.explanation).toContainText('Simulated: it clears this, and the install then passes.')
  await app.explanation
    .getByRole('button', { name: /Add an nfs group/ })
    .first()
    .click()
  await expect(app.phase('nfs')).toHaveAttribute('data-status', 'pass')
  // The offer to undo may have timed out by now.
  await app.command('Undo in the inventory')
  await expect(app.phase('hosted')).toHaveAttribute('data-status', 'fail')
})
