import { readFileSync } from 'node:fs'
import { expect, test } from './support'

test('typing on either side of the note under a failing line keeps every line break', async ({ app }) => {
  const playbook = app.write({ 'site.yml': '- { hosts: all, tasks: [{ assert: { that: "port == 8080" } }] }\n' })
  const hosts = app.write({ hosts: 'web1\n[all:vars]\nport=8\nzone=a\n' })
  const { keyboard } = app.page
  await app.openInstall(playbook, hosts)
  await expect(app.page.locator('.cm-note')).toBeVisible()

  await app.editor.locator('.cm-line', { hasText: 'port=8' }).click()
  await keyboard.press('End')
  await keyboard.type('00')
  await keyboard.press('ArrowRight')
  await keyboard.type('my_')
  await app.save()
  expect(readFileSync(hosts, 'utf8')).toBe('web1\n[all:vars]\nport=800\nmy_zone=a\n')
})
