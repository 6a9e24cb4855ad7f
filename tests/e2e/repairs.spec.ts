import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, type App } from './support'
import { openSite, SHOW_PORT } from './support/sites'

const GOOD = '[web]\nweb-1 port="8080"\nweb-2 port="8080"\n'
/** It connects to the hosts, so a misread name fails it. */
const SITE = { 'site.yml': SHOW_PORT.replace('gather_facts: false', 'gather_facts: true') }

/** Sees the mark on the line of that number, and presses the first repair. */
async function repair(app: App, line: number, title: string) {
  const button = app.explanation.getByRole('button', { name: title }).first()
  await expect(button).toBeEnabled()
  await expect(app.editor.locator('.cm-line').nth(line - 1)).toHaveClass(/cm-failing/)
  await button.click()
  await expect(app.headline).toHaveText('The install should pass')
  await app.save()
}

test('pasted text is marked on its true line, and repaired in one click', async ({ app }) => {
  const hosts = await openSite(app, { ...SITE, hosts: GOOD })
  const pasted: [string, number, string][] = [
    [GOOD.replace(/"8080"\n$/, '“8080”\n'), 3, 'Use straight quotes'],
    [GOOD.replaceAll('-', '–'), 2, 'Use plain dashes'],
    [GOOD.replaceAll(' ', '\xa0'), 2, 'Use plain spaces'],
    [`[root@bastion ~]# cat hosts\n${GOOD}[root@bastion ~]# `, 1, 'Remove what was pasted'],
  ]
  for (const [text, line, title] of pasted) {
    await test.step(title, async () => {
      await app.editor.press('ControlOrMeta+A')
      await app.page.keyboard.insertText(text)
      await repair(app, line, title)
      expect(readFileSync(hosts, 'utf8')).toBe(GOOD)
    })
  }
})

test('Latin-1 bytes are repaired, and the line ends stay', async ({ app }) => {
  const hosts = await openSite(app, { hosts: Buffer.from('web1\r\n[all:vars]\r\nport=\x938080\x94\r\n', 'latin1') })
  await repair(app, 3, 'Convert it from Latin-1')
  expect(readFileSync(hosts, 'utf8')).toBe('web1\r\n[all:vars]\r\nport="8080"\r\n')
})

test('hosts that PowerShell appended are repaired together', async ({ app }) => {
  const more = 'web-3 port=8080\r\nweb-4 port=8080\r\n'
  const hosts = await openSite(app, {
    ...SITE,
    hosts: Buffer.concat([Buffer.from(GOOD), Buffer.from(more, 'utf16le')]),
  })
  await repair(app, 4, 'Save the file as UTF-8')
  expect(readFileSync(hosts, 'utf8')).toBe(GOOD + more)
})

test('a vault file with a stray space is repaired without its password', async ({ app }) => {
  const body = Buffer.from(['ab'.repeat(32), 'cd'.repeat(32), 'ef'.repeat(16)].join('\n')).toString('hex')
  const lines = ['$ANSIBLE_VAULT;1.1;AES256', ...body.match(/.{1,80}/g)!, '']
  const hosts = await openSite(app, { hosts: GOOD, 'group_vars/web.yml': lines.with(2, `${lines[2]} `).join('\n') })
  await app.explanation.getByRole('button', { name: 'web.yml:3' }).click()
  await repair(app, 3, 'Keep only the encrypted text')
  expect(readFileSync(join(dirname(hosts), 'group_vars/web.yml'), 'utf8')).toBe(lines.join('\n'))
})
