import { writeFileSync } from 'node:fs'
import { expect, test, type App } from './support'
import { openSite } from './support/sites'

/** The least window, less its frame and its menu bar. */
const SMALLEST = { width: 900, height: 520 }
const LONG = `${'a-long-name-'.repeat(5)}01.frankfurt.emea.internal.example.com`

/** The controls under `selector` whose two ends are not both there to be clicked. */
const covered = (app: App, selector: string) =>
  app.page.locator(`${selector} :is(button, input, select, label)`).evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { left, right, top, height } = control.getBoundingClientRect()
        return [left + 4, right - 4].some((x) => !control.contains(document.elementFromPoint(x, top + height / 2)))
      })
      .map((control) => control.outerHTML),
  )

test('the smallest window hides no view, no control and no refusal', async ({ app, target }) => {
  test.skip(target !== 'browser', 'The page is the same in Electron, where its size is the window’s.')
  const { page } = app
  await page.setViewportSize(SMALLEST)
  const hosts = await openSite(app, { hosts: `${LONG} port=8080\n` })
  expect(await covered(app, 'header[data-region]')).toEqual([])

  for (const view of ['Hosts', 'Identity', 'Site', 'Tasks', 'Packing', 'History']) {
    await app.show(view)
    await expect(page.locator('main .toolbar')).toBeVisible()
    await expect.poll(() => covered(app, 'main .toolbar'), view).toEqual([])
  }
  await app.show('Site')
  await page.getByRole('button', { name: `Facts of ${LONG}` }).click()
  await app.dismiss()

  await app.show('Inventory')
  await app.replaceLine(LONG, 'mine port=8080')
  writeFileSync(hosts, 'theirs\n')
  const conflict = page.getByRole('main').getByRole('alert')
  await expect(conflict).toContainText('changed on disk')
  expect((await conflict.boundingBox())!.height).toBeLessThan(SMALLEST.height / 4)

  await app.command('Workspace settings')
  await page.getByLabel('List of the mirror’s packages').fill('/no/such/list')
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click()
  await expect(page.getByRole('dialog').getByRole('alert')).toBeInViewport({ ratio: 1 })
})
