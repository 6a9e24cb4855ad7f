import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, type App } from './support'
import { openSite } from './support/sites'

const latin1 = (text: string) => Buffer.from(text, 'latin1')

async function append(app: App, text: string) {
  await app.editor.press('ControlOrMeta+End')
  await app.page.keyboard.type(text)
}

const storedDrafts = (app: App) =>
  app
    .stored()
    .filter(({ path }) => path.endsWith('drafts.json'))
    .map(({ text }) => text)
    .join()

test('files are saved byte for byte, with their modes and line ends', async ({ app }) => {
  const [crlf, mixed] = ['# caf\xe9 \t\r\nweb1\r\n', '\xef\xbb\xbf# one\r\nport: 80\n']
  const hosts = await openSite(app, { hosts: latin1(crlf), 'group_vars/all.yml': latin1(mixed) })
  chmodSync(hosts, 0o640)
  await append(app, 'web2\n')
  await app.page.getByRole('tab', { name: 'group_vars/all.yml' }).click()
  await expect(app.editor.locator('.cm-failing')).toHaveText('port: 80')
  await append(app, '# end')
  await app.save()
  expect(readFileSync(hosts)).toEqual(latin1(`${crlf}web2\r\n`))
  expect(readFileSync(join(dirname(hosts), 'group_vars/all.yml'))).toEqual(latin1(`${mixed}# end`))
  expect(statSync(hosts).mode & 0o777).toBe(0o640)
})

test('an inventory in UTF-16 is repaired in one click', async ({ app }) => {
  const hosts = await openSite(app, { hosts: Buffer.from('\ufeff# café\r\nweb1 port=8080\r\n', 'utf16le') })
  await app.explanation.getByRole('button', { name: /UTF-8/ }).click()
  await expect(app.headline).toHaveText('The install should pass')
  await app.save()
  expect(readFileSync(hosts, 'utf8')).toBe('# café\r\nweb1 port=8080\r\n')
})

test('a change from outside is followed, and is never overwritten in silence', async ({ app }) => {
  const hosts = await openSite(app, { hosts: 'web1 port=8080\n' })
  writeFileSync(hosts, 'web1 port=80\n')
  await expect(app.headline).toHaveText('Check the port will fail')

  await append(app, 'mine port=8080\n')
  writeFileSync(hosts, 'theirs port=8080\n')
  await app.page.keyboard.press('ControlOrMeta+S')
  await expect(app.page.getByText('hosts was not saved, because it has changed on disk.')).toBeVisible()
  expect(readFileSync(hosts, 'utf8')).toBe('theirs port=8080\n')
  await app.page.getByRole('button', { name: 'Save mine over it' }).click()
  await expect(app.page.getByRole('contentinfo')).toContainText('Saved')
  expect(readFileSync(hosts, 'utf8')).toBe('web1 port=80\nmine port=8080\n')

  await app.show('History')
  await app.page.getByRole('listbox').getByRole('option').nth(1).click()
  await expect(app.editor.locator('.cm-changedLine')).toHaveText(['theirs port=8080'])
  await app.page.getByRole('button', { name: 'Restore' }).click()
  await expect(app.headline).toHaveText('The install should pass')
  await app.save()
  expect(readFileSync(hosts, 'utf8')).toBe('theirs port=8080\n')
})

test('unsaved text survives a crash, and does not pass over what changed meanwhile', async ({ app }) => {
  const hosts = await openSite(app, { hosts: 'web1 port=8080\n' })
  await append(app, 'web2 port=22')
  await expect.poll(() => storedDrafts(app)).toContain('port=22')
  await app.stop('SIGKILL')
  writeFileSync(hosts, 'web9 port=8080\n')
  await app.start()
  await expect(app.editor).toContainText('web2 port=22')
  await expect(app.headline).toHaveText('Check the port will fail')
  await app.page.getByRole('button', { name: 'Use the disk’s' }).click()
  await expect(app.editor).toHaveText('web9 port=8080')
  await app.show('History')
  await expect(app.page.getByRole('listbox')).toContainText('Discarded, unsaved')
})

test('edits in the hosts table change the text, and keep its comments and order', async ({ app }) => {
  const before = '[OSEv3:children]\nnodes\n\n[nodes]\n# the old rack\nnode1  # keep\nnode2\n\n[nodes:vars]\nport=8080\n'
  const hosts = await openSite(app, { hosts: before })
  await app.show('Hosts')
  await app.page.getByLabel('Address that node1 is reached at').fill('10.0.0.5')
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByText('Set ansible_host for node1')).toBeVisible()
  await app.page.getByRole('button', { name: 'Roles of node2' }).click()
  await app.page.getByRole('option', { name: 'Add to nfs' }).click()
  await expect(app.page.getByRole('button', { name: 'Roles of node2' })).toContainText('nfs')
  await app.page.getByRole('button', { name: 'Add a host…' }).click()
  await app.page.getByLabel('Name', { exact: true }).fill('node3')
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('rowheader')).toHaveText(['node1', 'node2', 'node3'])
  await app.page.getByLabel('Filter hosts').fill('node4')
  await expect(app.page.getByRole('main')).toContainText('No host matches')
  await app.save()
  const saved = readFileSync(hosts, 'utf8')
  expect(saved).toContain(
    '[OSEv3:children]\nnodes\nnfs\n\n[nodes]\n# the old rack\nnode1 ansible_host=10.0.0.5  # keep\nnode2\nnode3\n',
  )
  expect(saved).toContain('[nfs]\nnode2\n')
  await app.show('Topology')
  await expect(app.page.getByRole('region', { name: 'Storage' })).toContainText('node2')
})
