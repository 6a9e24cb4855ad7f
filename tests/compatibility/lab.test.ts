import { describe, expect, it } from 'vitest'
import { copyInventory, DEPLOY, MISTAKES } from '../support/lab'
import { simulate } from '../support/simulate'

describe('the prediction of the lab', () => {
  it.for(['lab', 'ha'])('passes every phase of the inventory %s, with nothing unsupported', async (name) => {
    const { verdict } = await simulate({ playbook: DEPLOY, inventories: [copyInventory(name)] })
    expect(verdict).toMatchObject({ outcome: 'pass', unsupported: [] })
    const broken = MISTAKES.filter(({ inventory }) => name === 'ha' || inventory === name)
    expect(verdict.phases.map(({ id }) => id)).toEqual(broken.map(({ phase }) => phase))
  })

  it.for(MISTAKES)('fails in $phase with a wrong $variable, and names it as a cause', async (mistake) => {
    const inventories = [copyInventory(mistake.inventory, [mistake])]
    const { failure } = (await simulate({ playbook: DEPLOY, inventories })).verdict
    expect(failure).toMatchObject({ phase: mistake.phase, restart: mistake.playbook })
    expect(failure?.task).toContain(mistake.task)
    expect(failure?.message).toContain(mistake.message)
    expect(failure?.causes.slice(0, 3).map(({ name }) => name)).toContain(mistake.variable)

    const extraVars = [JSON.stringify({ [mistake.variable]: mistake.right })]
    expect((await simulate({ playbook: DEPLOY, inventories, extraVars })).verdict.outcome).toBe('pass')
  })
})
