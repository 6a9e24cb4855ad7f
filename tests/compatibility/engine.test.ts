import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'vitest'
import { BASE_ANSIBLE_VERSION } from '../../simulator/base/dialect'
import { ENGINE_CASES, expectAgreement } from './engine-cases'

describe(`the simulator does what Ansible ${BASE_ANSIBLE_VERSION} did`, () => {
  it.for(ENGINE_CASES)('in $name', async (engineCase) => {
    const expected = readFileSync(join(engineCase.folder, 'expected.txt'), 'utf8')
    await expectAgreement(engineCase, BASE_ANSIBLE_VERSION, expected)
  })
})
