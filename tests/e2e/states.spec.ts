import { join } from 'node:path'
import { FIXTURES } from '../support/lab'
import { expect, test } from './support'
import { openSite } from './support/sites'

const EMPTY_STATES =
  /Nothing has been run|Every phase is complete|Not run|No runs to|No earlier versions|No phases|No (task|host) matches|has no hosts|no prediction|nothing to edit|\b0 (hosts|predicted)/

/** Keeps each match that the page ever holds, however briefly. It runs before the page's own scripts. */
function watchFor(pattern: string) {
  const seen = (window.seen = new Set())
  const look = () => document.body?.innerHTML.match(new RegExp(pattern, 'g'))?.forEach((text) => seen.add(text))
  new MutationObserver(look).observe(document, { subtree: true, childList: true, characterData: true })
}

test('no view claims to be empty while it loads', async ({ app }) => {
  const { page } = app
  await app.openLab()
  await app.planned()
  await app.pick(join(FIXTURES, 'recordings/broken-hosted.jsonl'), () => app.command('Import runs'))
  await expect(page.getByRole('article', { name: 'Attempt 1' })).toBeVisible()

  await page.addInitScript(watchFor, EMPTY_STATES.source)
  await page.reload()
  await expect(page.getByRole('region', { name: 'Run', exact: true })).toContainText('Next: Hosted Install')
  const views = {
    Hosts: '3 hosts',
    Identity: 'Public IP',
    Site: 'The control host',
    Topology: 'Masters',
    Tasks: 'predicted results',
    Packing: 'origin-node',
    'Look back': 'Jump to the failure',
    History: 'Found on disk',
  }
  for (const [view, text] of Object.entries(views)) {
    await app.show(view)
    await expect(page.getByRole('main')).toContainText(text)
  }
  expect(await page.evaluate(() => [...window.seen])).toEqual([])
})

test('a node group that is defined twice is offered once for a new host', async ({ app }) => {
  const { page } = app
  const group = "{'name': 'node-config-master', 'labels': ['zone=a']}"
  await app.openLab()
  await app.replaceLine('etcd_client_port', `openshift_node_groups=[${group}, ${group}]`)
  await app.predicted()
  await app.show('Hosts')
  await page.getByRole('button', { name: 'Add a host…' }).click()
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText(['node-config-master'])
})

test('an inventory that is too large to edit says so in the editor, and is still predicted', async ({ app }) => {
  await openSite(app, { hosts: `web1 port=80\n${`#${'-'.repeat(90_000)}\n`.repeat(100)}` })
  await expect(app.page.getByRole('main')).toContainText('is larger than 8 MB')
  await expect(app.headline).toHaveText('Check the port will fail')
})
