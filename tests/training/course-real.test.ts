import { join } from 'node:path'
import { describe, it } from 'vitest'
import { courseAt, FIRST_COURSE } from '../../electron/service/training/course'
import { copyStart } from '../../electron/service/training/site'
import { inventoryFiles } from '../../electron/service/workspaces'
import { LAB, MISTAKES } from '../support/lab'
import { realVersion, runAnsible } from '../support/real-ansible'
import { applyEdits, useHome } from './student'

const home = useHome()
const { exercises } = courseAt(FIRST_COURSE)

describe.runIf(realVersion).concurrent(`real Ansible ${realVersion} agrees`, () => {
  it.for(exercises)(
    'that $id fails as told, and that its answer mends it',
    { timeout: 600_000 },
    async (exercise, { expect, skip }) => {
      const { id, ansible, fails, answer, playbook } = exercise
      skip(
        ansible !== undefined && ansible.split('.')[1] !== realVersion?.split('.')[1],
        `It needs Ansible ${ansible}.`,
      )
      const hosts = join(home, id, 'hosts')
      copyStart(exercise, join(home, id))
      const restart = MISTAKES.find(({ phase }) => phase === fails)!.playbook!
      expect((await runAnsible(LAB, ['-i', hosts, playbook])).output).toContain(`restarted by running: ${restart}`)

      applyEdits(inventoryFiles({ inventories: [hosts] }), answer!.edits)
      for (const next of [...answer!.run, restart]) {
        const { succeeded, output } = await runAnsible(LAB, [
          '-i',
          hosts,
          next,
          '-e',
          JSON.stringify(answer!.overrides),
        ])
        expect(succeeded, output).toBe(true)
      }
    },
  )
})
