import { readFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { describe, expect, it, vi } from 'vitest'
import { compareRuns } from '../../electron/service/playback/compare'
import { cuesOf } from '../../electron/service/playback/cues'
import { readRun, runsIn, sourcesOf } from '../../electron/service/playback/past-runs'
import { setSpeed } from '../../electron/service/playback/player'
import { updateWorkspace } from '../../electron/service/workspaces'
import { parseRecordings, summarize, type Recording } from '../../simulator/recording'
import { copyInventory, DEPLOY, FIXTURES, LAB } from '../support/lab'
import { realVersion, runAnsible } from '../support/real-ansible'
import { simulate } from '../support/simulate'
import { Student, useHome } from './student'

useHome()
const pathOf = (name: string) => join(FIXTURES, 'recordings', `${name}.jsonl`)
const recorded = (name: string) => readRun({ path: pathOf(name), index: 0 })
const played = (recording: Recording, from?: number) =>
  stripVTControlCharacters([...cuesOf(recording, from)].map(({ text }) => text).join(''))

describe("the lab's recordings", () => {
  it.for(['lab', 'broken-hosted', 'broken-health'])(
    'name no path or host of the machine that made them: %s',
    (name) => {
      const text = readFileSync(pathOf(name), 'utf8')
      expect(text).not.toMatch(/"\/(root|home|tmp|work|Users)\//)
      expect(text).not.toContain(`"${hostname()}"`)
    },
  )

  it('turn a pass into the failure that the site really has', async () => {
    const request = { playbook: DEPLOY, inventories: [copyInventory('lab')] }
    expect((await simulate({ ...request, recordings: [pathOf('lab')] })).verdict.outcome).toBe('pass')
    expect((await simulate({ ...request, recordings: [pathOf('broken-health')] })).verdict.failure?.phase).toBe(
      'health',
    )
  })
})

describe('playback', () => {
  it('prints a log that reads back as the same run', () => {
    const [again] = parseRecordings(Buffer.from(played(recorded('broken-hosted'))), 'played.log')
    const { outcome, failures } = summarize(again!)
    expect(outcome).toBe('failed')
    expect(failures.map(({ message }) => message)).toEqual(["no storage host detected for the registry's NFS volume"])
  })

  it('jumps to a phase or to the failure', () => {
    const [{ phases, failure }] = runsIn(pathOf('broken-hosted'))
    const from = phases.find(({ id }) => id === 'master')!.from
    expect(played(recorded('broken-hosted'), from)).toMatch(/^\nPLAY \[Master Install Checkpoint Start\] \*+\n/)
    expect(played(recorded('broken-hosted'), failure!.from)).toMatch(
      /^\nPLAY .*\n\nTASK .*persistent volume.*\nfatal: /,
    )
  })

  it('does not let a recording command the terminal', () => {
    const recording = recorded('lab')
    Object.assign(recording.tasks[0]!, { name: 'x\x1b]0;title\x07' })
    expect([...cuesOf(recording)][0]!.text).not.toContain('\x1b')
  })

  it('shows what changed between two runs, and where they first part', () => {
    const { inventory, partings } = compareRuns(recorded('lab'), recorded('broken-hosted'))
    expect(inventory).toEqual([
      { where: '[OSEv3:vars]', name: 'openshift_hosted_registry_storage_kind', before: 'hostpath', after: 'nfs' },
    ])
    expect(partings[0]).toMatchObject({
      phase: 'Hosted Install',
      before: { status: 'skipped' },
      after: { status: 'failed' },
    })
  })
})

describe('a simulated run', () => {
  it.runIf(realVersion)('is labelled, and prints what real Ansible prints', async () => {
    const student = await Student.begin('04-nfs-without-a-host')
    await updateWorkspace(student.workspace, (workspace) => (workspace.ansibleVersion = realVersion))
    await student.run({ kind: 'playbook', playbook: 'playbooks/deploy_cluster.yml' })
    const real = await runAnsible(LAB, [
      '-i',
      student.session.workspace.inventories[0]!,
      'playbooks/deploy_cluster.yml',
    ])
    // Hosts answer in any order, times differ, and the simulator does not list plays that had no hosts.
    const lines = (text: string) =>
      new Set(text.match(/^(TASK|RUNNING|ok|changed|fatal|\S+ +: ok=|\tThis phase).*/gm)!.map((line) => line.trim()))
    expect(student.screen).toContain('SIMULATED RUN')
    expect(lines(student.screen)).toEqual(lines(real.output))
  })

  it('is interrupted by Ctrl-C, and can be compared with the next', async () => {
    const student = await Student.begin('01-first-failure')
    setSpeed(student.workspace, 1)
    const running = student.run({ kind: 'playbook', playbook: 'playbooks/deploy_cluster.yml' })
    await vi.waitFor(() => expect(student.screen).toContain('Evaluate oo_all_hosts'), { timeout: 60_000 })
    student.terminal!.write('\x03')
    expect((await running).result?.outcome).toBe('interrupted')

    setSpeed(student.workspace, 0)
    await student.run({ kind: 'playbook', playbook: 'playbooks/deploy_cluster.yml' }, { etcd_client_port: 2380 })
    const [first, second] = sourcesOf(student.session.workspace).map(({ path }) => readRun({ path, index: 0 }))
    expect(compareRuns(first!, second!).inventory).toEqual([
      { where: 'Overrides', name: 'etcd_client_port', after: '2380' },
    ])
  })
})
