import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '../../simulator/base/errors'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { formatEvent, importLog, secondsOf, summarize } from '../../simulator/recording'
import { fuzz } from '../support/fuzz'
import { realVersion } from '../support/real-ansible'
import { writeTree } from '../support/simulate'
import { ansible, readLog, statusesOf, TOUR, TOUR_STATUSES } from './support'

const LOG = `PLAY [Web Tier Checkpoint Start] ****

TASK [Set Web Tier install 'In Progress'] ****
ok: [web1]

PLAY [Web] ****

TASK [web : Copy] ****
changed: [web1 -> localhost] => (item=é.conf)
skipping: [web2] => (item=é.conf) 

TASK [web : Start] ****
FAILED - RETRYING: Start (1 retries left).
ok: [web1]
fatal: [web2]: FAILED! => {"changed": false, "msg": "port in use"}

PLAY RECAP ****
web1 : ok=3 changed=1 unreachable=0 failed=0
web2 : ok=0 changed=0 unreachable=0 failed=1

INSTALLER STATUS ****
Web Tier Install  : In Progress (0:02:03)
	This phase can be restarted by running: playbooks/web.yml
`
const STATUSES = [
  "Set Web Tier install 'In Progress': web1 ok",
  'Copy: web1 ok, web2 skipped',
  'Start: web1 ok, web2 failed',
]

const eachLine = (change: (line: string, index: number) => string, text = LOG) =>
  text.split('\n').map(change).join('\n')
const stamp = (index: number, process = 7) =>
  `2031-05-06 07:08:${String(index).padStart(2, '0')},500 p=${process} u=ops`

describe('a log gives the same run', () => {
  test.for(
    Object.entries({
      'as printed': LOG,
      'with CRLF and a byte-order mark': `\uFEFF${LOG.replaceAll('\n', '\r\n')}`,
      'as UTF-16 from PowerShell': Buffer.from(`\uFEFF${LOG.replaceAll('\n', '\r\n')}`, 'utf16le'),
      'in colour': eachLine((line) => `\x1b[0;32m${line}\x1b[0m`),
      'from log_path up to Ansible 2.7': eachLine((line, index) => `${stamp(index)} |  ${line}`),
      'from log_path in later versions': eachLine((line, index) => `${stamp(index)} n=ansible | ${line}`),
      'under Vagrant': eachLine((line) => `    box1: ${line}`.trimEnd()),
      'under Terraform': eachLine(
        (line, index) => `vm.a[0] (remote-exec): ${line}\nvm.a[0]: Still creating... [${index}s elapsed]`,
      ),
      "with a build server's times": eachLine((line, index) => `[07:08:${10 + index}] ${line}`),
      'among other text': `$ ansible-playbook site.yml\n${LOG}\nAny ideas?\n`,
    }),
  )('%s', ([, text]) => {
    const [recording, ...others] = readLog(text)
    expect(others).toEqual([])
    expect(statusesOf(recording)).toEqual(STATUSES)
    expect(recording.tasks[1].items.get('web1')).toMatchObject([{ item: 'é.conf', changed: true }])
    expect(summarize(recording)).toMatchObject({
      outcome: 'failed',
      failures: [{ host: 'web2', message: 'port in use' }],
    })
    expect(recordedPhases(recording).list).toMatchObject([
      {
        id: 'web_tier',
        title: 'Web Tier Install',
        status: 'failed',
        failedHosts: ['web2'],
        playbook: 'playbooks/web.yml',
      },
    ])
  })
})

test('the times of log_path, or else of profile_tasks, give each task its duration', () => {
  expect(readLog(eachLine((line, index) => `${stamp(index)} |  ${line}`))[0].tasks.map(secondsOf)).toEqual([5, 4, 5])
  const profiled = (name: string, at: string) =>
    `TASK [${name}] ***\nTuesday 06 May 2031  07:08:09 +0000 (0:00:00.100)       ${at} *****\nok: [web1]\n`
  expect(secondsOf(readLog(profiled('A', '0:00:01.000') + profiled('B', '0:02:01.500'))[0].tasks[0])).toBe(120.5)
})

test('runs that follow each other, or that share a log_path at once, come apart', () => {
  const stopped =
    'PLAY [Web] ***\nTASK [Wait] ***\nFAILED - RETRYING: Wait (9 retries left).\n^C [ERROR]: User interrupted execution\n'
  const broken = 'PLAY [Web] ***\nTASK [Load] ***\nok: [web1]\nERROR! the role was not found\n'
  const runs = readLog(stopped + LOG + broken + 'PLAY [Web] ***\nTASK [Wait] ***\n').map(summarize)
  expect(runs.map(({ outcome, error }) => error ?? outcome)).toEqual([
    'interrupted',
    'failed',
    'the role was not found',
    'unfinished',
  ])
  const together = readLog(eachLine((line, index) => `${stamp(index, 1)} |  ${line}\n${stamp(index, 2)} |  ${line}`))
  expect(together.map(statusesOf)).toEqual([STATUSES, STATUSES])
})

test('a phase in which a host failed is not complete, whatever its checkpoint says', () => {
  const wentOn = LOG.replace(
    'PLAY RECAP',
    "TASK [Set Web Tier install 'Complete'] ***\nok: [web1]\nPLAY RECAP",
  ).replace(': In Progress', ': Complete')
  expect(recordedPhases(readLog(wentOn)[0]).list).toMatchObject([{ status: 'failed' }])
})

test('a paste that is cut off in the middle of a failure keeps its message', () => {
  const [recording] = readLog('fatal: [web1]: FAILED! => {"changed": false, "msg": "no \\"space\\" left on dev')
  expect(summarize(recording).failures).toMatchObject([{ message: 'no "space" left on dev' }])
})

test("secrets are dropped: the inventory's, and those that the log itself names anywhere", () => {
  const log = `TASK [Greet PLANTED-1] ***
changed: [web1] => {"cmd": "tool PLANTED-2 PLANTED-3 PLANTED-4", "stdout": "docker login -u ops -p PLANTED-5 mirror"}
TASK [Configure] ***
ok: [web1] => (item={u'name': u'ldap', u'bindPassword': u'PLANTED-2'})
ok: [web2] => {
    "invocation": {"module_args": {"url_password": "PLANTED-3"}},
    "token": "PLANTED-4"
}
`
  const inventory = { groups: {}, hosts: { web1: { registry_password: 'PLANTED-1' } }, extraVars: {} }
  const text = importLog([Buffer.from(log)], 'run.log', { inventory })
    .flat()
    .map(formatEvent)
    .join('')
  expect(text).toContain('tool ******** ******** ********')
  expect(text).not.toContain('PLANTED')
})

test('a file that is no log is refused by name', () => {
  expect(() => readLog('[web]\nweb1\n')).toThrow('run.log is neither a recording nor the output of ansible-playbook.')
})

test('where the chunks of a file fall makes no difference', () => {
  const bytes = Buffer.from(LOG)
  fuzz(
    fc.property(fc.integer({ min: 1, max: bytes.length }), (at) => {
      expect(importLog([bytes.subarray(0, at), bytes.subarray(at)], 'x')).toEqual(importLog([bytes], 'x'))
    }),
    100,
  )
})

test('any jumble of lines imports as a recording that reads back, or is refused', () => {
  const known = [
    ...LOG.split('\n'),
    'ok: [web1] => {',
    '}',
    'ok: [web1] => ',
    '  a: [',
    '...ignoring',
    'ERROR! x',
    `${stamp(1)} | `,
  ]
  const line = fc.tuple(fc.constantFrom(...known), fc.nat(90), fc.oneof(fc.constant(''), fc.string({ unit: 'binary' })))
  fuzz(
    fc.property(fc.array(line, { maxLength: 40, size: 'max' }), (lines) => {
      try {
        const runs = importLog(
          [Buffer.from(lines.map(([text, cut, tail]) => text.slice(0, cut) + tail).join('\n'))],
          'x',
        )
        expect(readLog(runs.flat().map(formatEvent).join('')).map((run) => recordedPhases(run))).toHaveLength(
          runs.length,
        )
      } catch (error) {
        if (!(error instanceof InputError)) throw error
      }
    }),
    300,
  )
})

describe.skipIf(!realVersion)(`what Ansible ${realVersion} prints`, () => {
  const [, minor] = (realVersion ?? '').split('.').map(Number)
  const yaml = minor >= 13 ? { ANSIBLE_CALLBACK_RESULT_FORMAT: 'yaml' } : { ANSIBLE_STDOUT_CALLBACK: 'yaml' }

  test.for([
    ['by default, in colour', [], { ANSIBLE_FORCE_COLOR: '1' }],
    ['at -v', ['-v'], {}],
    ['at -vvvv', ['-vvvv'], {}],
    ['at -vv as YAML', ['-vv'], yaml],
  ] as const)('%s imports whole, and so does its log_path', async ([, args, environment]) => {
    const folder = writeTree(TOUR)
    const printed = await ansible(folder, args, { ANSIBLE_LOG_PATH: 'run.log', ...environment })
    for (const log of [printed, readFileSync(join(folder, 'run.log'))]) {
      const [recording, ...others] = readLog(log)
      expect(others).toEqual([])
      expect(statusesOf(recording)).toEqual(TOUR_STATUSES)
      expect(summarize(recording).failures).toMatchObject([
        { host: 'web2', message: expect.stringContaining('not yet') },
      ])
      expect(recording.tasks[1].results.get('web1').result?.stdout).toBe(args.length > 0 ? 'hello 80' : undefined)
    }
    expect(readLog(printed)[0].tasks.at(-1).retries).toHaveLength(2)
  })
})
