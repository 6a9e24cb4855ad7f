import { expect, test } from './support'
import { openSite } from './support/sites'

const KIND = 'openshift_hosted_registry_storage_kind'

test('the lab passes, breaks on the right line, is mended, and is found as it was after a restart', async ({ app }) => {
  await app.openLab()
  await expect(app.headline).toHaveText('The install should pass')

  await app.setVariable(KIND, 'nfs')
  await expect(app.headline).toHaveText('Hosted Install will fail')
  await expect(app.phase('master')).toHaveAttribute('data-status', 'pass')
  await expect(app.phase('hosted')).toHaveAttribute('data-status', 'fail')
  await expect(app.editor.locator('.cm-failing')).toHaveText(`${KIND}=nfs`)
  await expect(app.explanation).toContainText('no storage host detected')

  await test.step('the chain leads to the playbook, and back to the line', async () => {
    const chain = app.explanation.getByRole('list', { name: 'From the failing task to its cause' })
    await chain.getByRole('button').first().click()
    await expect(app.editor.locator('.cm-pointed')).toContainText("Create the registry's persistent volume")
    await chain
      .getByRole('button', { name: /^hosts:\d+/ })
      .first()
      .click()
    await expect(app.editor.locator('.cm-activeLine')).toHaveText(`${KIND}=nfs`)
  })

  await test.step('the failing phase opens at its failure, and another shows a rendered file', async () => {
    await app.phase('hosted').getByRole('button').first().click()
    const task = app.page.getByRole('region', { name: 'Task', exact: true })
    await expect(task).toContainText('no storage host detected')
    await app.phase('master').getByRole('button').first().click()
    await app.page.getByLabel('Search tasks').fill('template master-config.yaml')
    await expect(app.page.getByText('1 predicted result', { exact: true })).toBeVisible()
    await app.page.getByRole('listbox').getByRole('option').click()
    await expect(task).toContainText('master.lab.example.com:8443')
    await app.show('Inventory')
  })

  await app.setVariable(KIND, 'hostpath')
  await app.setVariable('ansible_user', 'installer')
  await expect(app.headline).toHaveText('The install should pass')
  await expect(app.editor.locator('.cm-failing')).toHaveCount(0)
  await app.command('Use the dark theme')
  await app.save()

  await app.restart()
  await expect(app.headline).toHaveText('The install should pass')
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'dark')
  await expect(app.editor).toContainText('ansible_user=installer')
  await app.show('History')
  await expect(app.page.getByRole('listbox', { name: 'Versions' }).getByRole('option')).toHaveCount(2)
})

test('a verdict is out of date from the first key, and text that cannot be read has none', async ({ app }) => {
  await openSite(app, { hosts: 'web1 port=8080\n' })
  await app.editor.press('ControlOrMeta+End')
  const afterOneKey = await app.page.evaluate(async () => {
    document.execCommand('insertText', false, '[')
    while (!document.querySelector('[aria-label="Unsaved"]')) await new Promise((next) => setTimeout(next))
    return [document.querySelector('aside h2')?.textContent, document.querySelectorAll('[data-status]').length]
  })
  expect(afterOneKey).toEqual(['Predicting…', 0])

  await expect(app.headline).toHaveText('No prediction')
  await expect(app.editor.locator('.cm-failing')).toHaveText('[')
  await expect(app.page.locator('[data-status]')).toHaveCount(0)
  await app.page.keyboard.press('Backspace')
  await expect(app.headline).toHaveText('The install should pass')
})

test('a finding is fixed in one click and undone, then silenced with a reason', async ({ app }) => {
  await openSite(app, { hosts: 'web1\r\n[all:vars]\r\nport=8080\r\ntitle=“web”\r\n' })
  const findings = app.explanation.getByRole('group', { name: 'Findings' })
  const finding = findings.getByRole('listitem').filter({ hasText: /curly/i }).first()
  await finding.getByRole('button', { name: /quotes/i }).click()
  await expect(app.editor).toContainText('title="web"')
  await app.page.getByRole('button', { name: 'Undo' }).click()
  await expect(app.editor).toContainText('title=“web”')
  await app.predicted()

  await finding.getByRole('button', { name: 'Silence…' }).click()
  await app.page.getByLabel('Why is it harmless here?').fill('They are meant')
  await app.page.keyboard.press('Enter')
  await app.explanation.getByRole('heading', { name: 'Silenced' }).click()
  await expect(app.explanation).toContainText('Silenced because: They are meant')
  await expect(finding).toHaveCount(0)
})

test('markup in host names, task names and messages stays text', async ({ app }) => {
  const markup = '<img/src=x/onerror=alert(1)>'
  const site = `- { name: '${markup}', hosts: all, gather_facts: false, tasks: [{ name: '${markup}', fail: { msg: '{{ word }}' } }] }`
  await openSite(app, { 'site.yml': site, hosts: `[masters]\n${markup}\n[all:vars]\nword=${markup}\n` })
  await expect(app.headline).toHaveText(`${markup} will fail`)
  await expect(app.editor.locator('.cm-note')).toContainText(markup)
  for (const view of ['Hosts', 'Topology', 'Tasks', 'Inventory']) {
    await app.show(view)
    await expect(app.page.getByRole('main')).toContainText(markup)
    await expect(app.page.locator('img[src^="x"], [onerror]')).toHaveCount(0)
  }
})

test('the lab can be opened, broken and explored without a mouse', async ({ app }) => {
  const { keyboard } = app.page
  await app.page.getByRole('button', { name: 'Try the lab' }).press('Enter')
  await app.predicted()
  await expect(app.editor).toBeFocused()
  await keyboard.press('ControlOrMeta+L')
  await expect(app.page.getByLabel('Go to line')).toBeFocused()
  await keyboard.type('9:100\n')
  await expect(app.editor).toBeFocused()
  await keyboard.type('x')
  await expect(app.headline).toHaveText('Initialization will fail')

  await keyboard.press('Shift+F6')
  await expect(app.page.locator('[data-phase] button').first()).toBeFocused()
  await app.phase('initialize').getByRole('button').first().focus()
  await keyboard.press('Enter')
  await expect(app.page.getByRole('listbox')).toBeVisible()
  await keyboard.press('F6')
  await keyboard.press('Home')
  await expect(app.page.getByRole('listbox').getByRole('option').first()).toHaveAttribute('aria-selected', 'true')
})
