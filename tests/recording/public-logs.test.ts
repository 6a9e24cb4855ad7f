import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test, type TestContext } from 'vitest'
import { importLogFile } from '../../electron/service/import-log'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { formatEvent, parseRecordings, summarize } from '../../simulator/recording'
import { simulate, writeTree } from '../support/simulate'

// Other people's logs and playbooks are not part of the project, so these tests run only where they are named.
const LOGS = resolve(process.env.PHASECAST_LOGS ?? 'absent')
const DEPLOY = resolve(process.env.PHASECAST_INSTALLERS ?? 'absent', '3.11/playbooks/deploy_cluster.yml')

function needs({ skip }: TestContext, installer = false) {
  if (!existsSync(join(LOGS, 'SOURCES.tsv'))) skip('PHASECAST_LOGS does not name a folder of logs with a SOURCES.tsv')
  if (installer && !existsSync(DEPLOY)) skip('PHASECAST_INSTALLERS does not name a folder that holds 3.11')
}

const runsOf = (number: string) => parseRecordings(readFileSync(join(LOGS, number, 'run.log')), number)

function imported(number: string) {
  const runs = importLogFile(join(LOGS, number, 'run.log'), { inventories: [join(LOGS, number, 'hosts')] })
  return join(writeTree({ 'run.jsonl': runs.flat().map(formatEvent).join('') }), 'run.jsonl')
}

function outcomeIn(words: string) {
  if (/FAILED/.test(words)) return 'failed'
  return /succe(eded|ss)$/.test(words) ? 'complete' : /Ctrl-C/.test(words) ? 'interrupted' : 'unfinished'
}

test('each public log imports with the outcome and the failing phases that its list gives', (context) => {
  needs(context)
  const rows = readFileSync(join(LOGS, 'SOURCES.tsv'), 'utf8').trim().split('\n').slice(1)
  for (const [number, , , , , , , , , outcome, failing = ''] of rows.map((row) => row.split('\t'))) {
    const runs = runsOf(number)
    const stoppedIn = new Set(runs.flatMap((run) => recordedPhases(run).stoppedIn?.title ?? []))
    const wanted = /^(none|$)/.test(failing) ? [] : failing.replace(/ \(.*/, '').split('; ')
    expect([...stoppedIn], number).toEqual(wanted)
    if (!outcome.startsWith('mixed')) expect(summarize(runs.at(-1)).outcome, number).toBe(outcomeIn(outcome))
  }
})

describe('on openshift-ansible 3.11', () => {
  test('the log of a ten-host install predicts a pass, with 99% of its statuses', async (context) => {
    needs(context, true)
    const { verdict, run } = await simulate({
      playbook: DEPLOY,
      inventories: [join(LOGS, '001/hosts')],
      recordings: [imported('001')],
    })
    // The log's Ansible picks another host for a task that runs once.
    const rowsOf = (name: string, results: readonly { host: string; status: string }[]) =>
      results.map(({ host, status }) => ({ name, key: `${name} ${results.length > 1 ? host : ''} ${status}` }))
    const logged = runsOf('001')[0].tasks.flatMap(({ name, results }) => rowsOf(name, [...results.values()]))
    const simulated = run.steps.flatMap(({ name, results }) => rowsOf(name, results))
    const unused = simulated.map(({ key }) => key)
    const matches = logged.filter(({ key }) => unused.includes(key) && unused.splice(unused.indexOf(key), 1)).length
    // The log is of 3.11.161, some of whose tasks later releases of 3.11 dropped or renamed.
    const names = new Set(simulated.map(({ name }) => name))
    const comparable = logged.filter(({ name }) => names.has(name)).length
    await context.annotate(`${matches} results match, of ${comparable} whose tasks this tree has, of ${logged.length}`)

    expect(verdict.outcome).toBe('pass')
    expect(matches / comparable).toBeGreaterThanOrEqual(0.99)
    expect(comparable / logged.length).toBeGreaterThanOrEqual(0.98)
  })

  test('a refused registry login fails Health Check again, and is only a risk once the password is edited', async (context) => {
    needs(context, true)
    const hosts = join(LOGS, '012/hosts')
    const request = { playbook: DEPLOY, inventories: [hosts], recordings: [imported('012')] }
    const edited = async (edit: (text: string) => string) =>
      (await simulate({ ...request, overlay: { [hosts]: edit(readFileSync(hosts, 'utf8')) } })).verdict

    const same = await edited((text) => text)
    expect(same.failure).toMatchObject({
      phase: 'health',
      message: expect.stringContaining('docker_image_availability'),
    })
    expect(same.failure.hosts).toHaveLength(9)

    const elsewhere = await edited((text) =>
      text.replace('openshift_console_install=true', 'openshift_console_install=false'),
    )
    expect(elsewhere.failure?.phase).toBe('health')

    const mended = await edited((text) => text.replace(/^oreg_auth_password=.*/m, 'oreg_auth_password=another'))
    expect(mended.outcome).toBe('at-risk')
    expect(mended.risks).toMatchObject([{ phase: 'health', changed: ['oreg_auth_password'] }])
  })
})
