import { realVersion } from '../support/real-ansible'
import { expect, test } from './support'
import { actual, RUN, run } from './support/runs'

test.skip(!realVersion, 'There is no ansible-playbook on PATH.')

test(
  'after a real run, an edit says which phase to go back to and what will not be applied',
  { tag: '@ansible' },
  async ({ app }, info) => {
    test.setTimeout(600_000)
    const { page } = app
    const notice = page.getByRole('region', { name: 'What the edit means' })
    await app.openLab()
    await run(app, 'Run the rest')
    await expect(actual(app, 'web_console')).toHaveAttribute('data-actual', 'complete', { timeout: RUN.timeout * 3 })

    await app.setVariable('openshift_master_default_subdomain', 'cloud.lab.example.com')
    await expect(notice).toContainText('This also changes master-config.yaml: go back to Master Install.')
    await page.screenshot({ path: info.outputPath('go-back.png') })

    await app.setVariable('openshift_master_cluster_hostname', 'api.lab.example.com')
    await expect(notice).toContainText('A second attempt will not apply this change.')
    await expect(notice.getByRole('button', { name: 'Redeploy the certificates' })).toBeVisible()
    await notice.getByRole('button', { name: /^Show/ }).click()
    await expect(page.getByRole('dialog')).toContainText('api.lab.example.com')
    await page.screenshot({ path: info.outputPath('changes.png') })
  },
)
