import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { realVersion, runAnsible } from '../support/real-ansible'
import { simulate, writeTree } from '../support/simulate'
import { simulatedTranscript } from '../support/transcript'

const PLAYBOOKS = join(import.meta.dirname, 'playbooks')

test.skipIf(!realVersion).each(readdirSync(PLAYBOOKS))(
  'the modules in %s answer as those of real Ansible do',
  async (name) => {
    const folder = writeTree({
      'ansible.cfg': '',
      hosts: 'here ansible_connection=local ansible_python_interpreter="{{ ansible_playbook_python }}"\n',
      'site.yml': readFileSync(join(PLAYBOOKS, name)),
    })
    // The prediction comes first, since the real run changes the folder.
    const request = { playbook: join(folder, 'site.yml'), inventories: [join(folder, 'hosts')] }
    const { run } = await simulate({ ...request, ansibleVersion: realVersion })
    expect(readdirSync(folder).sort()).toEqual(['ansible.cfg', 'hosts', 'site.yml'])

    const real = await runAnsible(folder, ['-i', 'hosts', 'site.yml'])
    expect(simulatedTranscript(run)).toBe(real.transcript)
  },
  120_000,
)
