import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { copyInventory, DEPLOY, LAB } from '../support/lab'
import { realVersion, runAnsible } from '../support/real-ansible'
import { simulate } from '../support/simulate'
import { examplesIn, randomEdit, seeded } from './random-edit.js'

const examples = examplesIn(readFileSync(join(LAB, 'inventory/hosts.example'), 'utf8'))

describe.runIf(realVersion)('a random edit of the lab inventory', () => {
  it.each([1, 2, 4])('ends as it does under real Ansible (seed %i)', async (seed) => {
    const hosts = copyInventory('lab')
    writeFileSync(hosts, randomEdit(readFileSync(hosts, 'utf8'), examples, seeded(seed)))
    const { run } = await simulate({ playbook: DEPLOY, inventories: [hosts], ansibleVersion: realVersion })
    const real = await runAnsible(LAB, ['-i', hosts, DEPLOY])
    expect(run.failures[0]?.step?.title).toBe(real.entries.find(({ status }) => status === 'failed')?.task)
  })
})
