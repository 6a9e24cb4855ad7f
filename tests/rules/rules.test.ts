import { describe, expect, test } from 'vitest'
import { CLUSTER_CASES } from './cases/cluster'
import { HOST_CASES } from './cases/hosts'
import { VARIABLE_CASES } from './cases/variables'
import { verdictOf } from './support'

test('a sound inventory passes with no finding', async () => {
  expect(await verdictOf({})).toMatchObject({ outcome: 'pass', findings: [], unsupported: [] })
})

describe.each([...CLUSTER_CASES, ...HOST_CASES, ...VARIABLE_CASES])('$id', ({ id, what, wrong, cause, sound }) => {
  test(`fires on ${what}`, async () => {
    const { findings, failure } = await verdictOf(wrong)
    expect(failure).toBeUndefined()
    const causes = findings.filter((finding) => finding.id === id).map((finding) => finding.causes[0]?.name)
    expect(causes, JSON.stringify(findings.map(({ message }) => message))).toEqual([cause])
  })

  test(`stays quiet on a sound inventory that is close to ${what}`, async () => {
    const { findings, outcome } = await verdictOf(sound)
    expect(findings.map(({ message }) => message)).toEqual([])
    expect(outcome).toBe('pass')
  })
})
