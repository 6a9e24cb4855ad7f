import { join } from 'node:path'
import { describe, it } from 'vitest'
import { BASE_ANSIBLE_VERSION } from '../../simulator/base/dialect'
import { realVersion, runAnsible } from '../support/real-ansible'
import { ENGINE_CASES } from './engine-cases'

// To renew the stored results, put Ansible 2.9.13 first on PATH and run `npm run renew:cases`.
describe.runIf(realVersion === BASE_ANSIBLE_VERSION).concurrent('the stored result is what real Ansible does', () => {
  it.for(ENGINE_CASES)('in $name', async ({ folder, args }, { expect }) => {
    await expect((await runAnsible(folder, args)).transcript).toMatchFileSnapshot(join(folder, 'expected.txt'))
  })
})
