import { execFile } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { parseRecordings } from '../../simulator/recording'
import { copyInventory, DEPLOY, LAB } from '../support/lab'
import { realVersion } from '../support/real-ansible'
import { simulate } from '../support/simulate'
import { recorderOn } from './support'

test.skipIf(!realVersion)(
  'a host recorded with too little memory fails Health Check after an edit, and so does its twin',
  async () => {
    const hosts = copyInventory('broken-health')
    onTestFinished(() => rmSync(dirname(hosts), { recursive: true }))
    const file = join(dirname(hosts), 'run.jsonl')
    const env = { ...process.env, ...recorderOn(file), PYTHONDONTWRITEBYTECODE: '1' }
    await new Promise((resolve) => execFile('ansible-playbook', ['-i', hosts, DEPLOY], { cwd: LAB, env }, resolve))
    expect(recordedPhases(parseRecordings(readFileSync(file), file)[0]).list).toMatchObject([
      { id: 'initialize', status: 'complete' },
      { id: 'health', title: 'Health Check', status: 'failed', failedHosts: ['master.lab.example.com'] },
    ])

    const text = readFileSync(hosts, 'utf8')
    const verdictFor = async (edited: string, request = {}) =>
      (
        await simulate({
          playbook: DEPLOY,
          inventories: [hosts],
          recordings: [file],
          overlay: { [hosts]: edited },
          ...request,
        })
      ).verdict
    const edited = text.replace('apps.lab.example.com', 'shop.lab.example.com').replace('node1.lab', 'node2.lab')
    expect((await verdictFor(edited, { recordings: [] })).outcome).toBe('pass')

    const { failure } = await verdictFor(edited)
    expect(failure).toMatchObject({ phase: 'health', hosts: ['master.lab.example.com'] })
    expect(failure.causes.map(({ name }) => name)).toContain('ansible_memtotal_mb')
    expect((await verdictFor(edited, { fixedOnHost: [failure.recordedKey] })).outcome).toBe('pass')

    const withTwin = await verdictFor(
      text.replaceAll(/^master\.lab.*/gm, (line) => `${line}\n${line.replace('master', 'master2')}`),
    )
    expect(withTwin.failure).toMatchObject({
      phase: 'health',
      hosts: ['master.lab.example.com', 'master2.lab.example.com'],
    })
  },
)
