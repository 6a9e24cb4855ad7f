import { expect, test } from './support'
import { openSite } from './support/sites'

const times = (amount: number, text: (index: number) => string) =>
  Array.from({ length: amount }, (_, index) => text(index)).join('')

test('a file with more than 200 marks says so, until it has no more', async ({ app }) => {
  const hosts = times(201, (index) => `web–${index} port=8080\n`)
  await openSite(app, { hosts, 'site.yml': '- { hosts: localhost, tasks: [{ debug: { var: port } }] }' })
  const notice = app.page.getByText(/Only 200 of this file’s 201 marks are drawn/)
  await expect(notice).toBeVisible()
  await app.explanation.getByRole('button', { name: 'Use plain dashes' }).first().click()
  await expect(notice).toBeHidden()
})

test('Tasks says that it cut a long file, and says nothing of a short result', async ({ app }) => {
  const copy = `{ name: Write it, copy: { dest: /etc/long.conf, content: "{{ '123456789\\n' * 25000 }}" } }`
  await openSite(app, { hosts: 'web1\n', 'site.yml': `- { hosts: all, gather_facts: false, tasks: [${copy}] }` })
  await app.show('Tasks')
  await app.page.getByRole('option', { name: 'Write it' }).click()
  await app.page.getByRole('tab', { name: 'long.conf' }).click()
  await expect(app.page.getByRole('main')).toContainText('Only the first 200,000 of 250,000 characters are shown.')
  await app.page.getByRole('tab', { name: 'Result' }).click()
  await expect(app.page.getByRole('main')).not.toContainText('Only the first')
})

test('a comparison of two runs says how many tasks it left out', async ({ app }) => {
  const log = (status: string) =>
    `PLAY [Check the port] ****\n\n${times(25, (index) => `TASK [Step ${index}] ****\n${status}: [web1]\n\n`)}`
  await openSite(app, { hosts: 'web1 port=8080\n' })
  await app.show('Look back')
  for (const status of ['ok', 'skipping']) {
    await app.pick(app.write({ [`${status}.log`]: log(status) }), () => app.command('Add a recording or log'))
    await expect(app.page.getByRole('combobox', { name: 'Run', exact: true })).toContainText(`${status}.log`)
  }
  await app.page.getByRole('combobox', { name: 'Run', exact: true }).selectOption({ label: 'ok.log' })
  await app.page.getByRole('combobox', { name: 'Compare with' }).selectOption({ label: 'skipping.log' })
  const partings = app.page.getByRole('region', { name: 'Where the results first part' })
  await expect(partings).toContainText('Only the first 20 of the 25 tasks that differ are listed.')
  await expect(partings.locator('tbody tr')).toHaveCount(20)
})

test('a list of choices, a hover and an import each count what they leave out', async ({ app }) => {
  const { page } = app
  const files = Array.from({ length: 110 }, (_, index) => [`host_vars/web${index}.yml`, `port: ${8000 + index}\n`])
  await openSite(app, { hosts: '[all:vars]\nport=8080\n[web]\nweb[0:109]\n', ...Object.fromEntries(files) })
  await app.command('Go to file')
  await expect(page.getByRole('dialog')).toContainText('Only 100 of 112 choices are listed.')
  await app.dismiss()

  await app.editor.getByText('port', { exact: true }).click()
  await app.command('Explain the name')
  await expect(page.getByText('Other hosts have 106 more values.')).toBeVisible()

  const answered = 'web0 | SUCCESS => {"ansible_facts": {"ansible_memtotal_mb": 16000}}\n'
  const failed = times(9, (index) => `web${index + 1} | FAILED! => {"msg": "no"}\n`)
  await app.pick(app.write({ 'setup.txt': answered + failed }), () => app.command('Import facts of hosts'))
  await expect(page.getByText('web3 is left out: it failed. There are 6 more.')).toBeVisible()
})
