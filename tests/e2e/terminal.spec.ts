import { expect, test } from './support'
import { terminal } from './support/runs'

test('a shell tab has colour, search, copy and paste and Ctrl-C, and survives a reload', async ({ app }) => {
  const { page } = app
  const enter = async (line) => {
    await page.keyboard.insertText(line)
    await page.keyboard.press('Enter')
  }
  await app.openLab()
  await app.command('New shell')
  await expect(page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused()
  await enter(`printf 'needle%s \\033[31m<b>%s</b>\\033[0m\\n' 42 red; seq 100`)
  await expect(terminal(app)).toContainText('9899100')
  await expect(terminal(app)).not.toContainText('needle42')

  await page.keyboard.press('ControlOrMeta+F')
  await page.getByRole('textbox', { name: 'Find in the terminal' }).fill('needle42')
  await expect(terminal(app).locator('.xterm-fg-1')).toHaveText('<b>red</b>')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ControlOrMeta+C')
  await page.keyboard.insertText('echo pasted-')
  await page.keyboard.press('ControlOrMeta+V')
  await enter('; echo "slee""ping"; sleep 1000')
  await expect(terminal(app)).toContainText('sleeping')
  await page.keyboard.press('Control+C')
  await enter('echo "status $?"')
  await expect(terminal(app)).toContainText('status 130')

  await page.reload()
  await expect(terminal(app)).toContainText('pasted-needle42')
  await expect(page.getByRole('textbox', { name: 'Terminal input' })).toBeFocused()
  await enter('seq 500000; echo "columns $(stty size | cut -d" " -f2)"')
  await expect(terminal(app)).toContainText(/columns 1[3-9]\d/, { timeout: 90_000 })
})
