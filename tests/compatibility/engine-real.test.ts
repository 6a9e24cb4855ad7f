import { join } from 'node:path'
import { describe, it } from 'vitest'
import { BASE_ANSIBLE_VERSION } from '../../simulator/base/dialect'
import { lacksCollections, NO_COLLECTIONS, realVersion, runAnsible } from '../support/real-ansible'
import { ENGINE_CASES, expectAgreement } from './engine-cases'

// With Ansible 2.9.13 first on PATH, `npm run renew:cases` writes the stored results anew.
describe.runIf(realVersion).concurrent(`real Ansible ${realVersion} agrees`, () => {
  it.for(ENGINE_CASES)('in $name', async (engineCase, { expect, skip }) => {
    skip(lacksCollections && ['lookups', 'loop-forms'].includes(engineCase.name), NO_COLLECTIONS)
    const { transcript } = await runAnsible(engineCase.folder, engineCase.args)
    if (realVersion === BASE_ANSIBLE_VERSION) {
      await expect(transcript).toMatchFileSnapshot(join(engineCase.folder, 'expected.txt'))
    } else await expectAgreement(engineCase, realVersion!, transcript)
  })
})
