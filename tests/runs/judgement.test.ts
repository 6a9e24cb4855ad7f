import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { scoreOf } from '../../electron/service/runs/forecast'
import { maskOverrides, readOverrides } from '../../electron/service/runs/overrides'
import { progressOf, usualSeconds } from '../../electron/service/runs/progress'
import { resultOf } from '../../electron/service/runs/result'
import { linkFailures, probesFor, tellingLines } from '../../simulator/openshift/diagnosis'
import { recordingsOf } from '../../simulator/recording'

const START = { event: 'start', format: 'phasecast-recording', version: 1, source: 'recorder' }
const recording = (...events) => recordingsOf([START, ...events])[0]
const task = (id, name, t = 0) => ({ event: 'task', id, name, t, path: `site.yml:${id}` })
const result = (id, status, more = {}) => ({ event: 'result', task: id, host: 'm1', status, ...more })
const END = { event: 'end', hosts: ['m1'], failedHosts: [] }

describe('the outcome of an attempt', () => {
  const passed = [task(1, 'Start'), result(1, 'ok')]
  test.each([
    ['complete', 'it exits 0 after a recap', recording(...passed, END), 0],
    ['complete', 'the power failed after the recap', recording(...passed, END), undefined],
    ['complete', 'it exits 0 and a full disk kept every result out', recording(), 0],
    ['interrupted', 'there is neither a recap nor an exit status', recording(...passed), undefined],
    ['interrupted', 'Ansible answered Ctrl-C', recording(...passed), 99],
    ['interrupted', 'Ansible was killed', recording(...passed), 137],
    ['failed', 'Ansible crashed', recording(...passed), 250],
    ['failed', 'Ansible never loaded the playbook', undefined, 4],
    ['failed', 'it exits 0 and no host matched', recording(END), 0],
  ])('is %s where %s', (outcome, _, recorded, exit) => expect(resultOf(recorded, exit).outcome).toBe(outcome))
})

test('a failure somewhere else than predicted is a miss, and so is a pass that was predicted to fail', () => {
  const forecast = (outcome, path = null) => ({ outcome, phase: null, task: path && 'Start', path, message: '' })
  const failed = resultOf(recording(task(1, 'Start'), result(1, 'failed')), 2)
  const kinds = [
    forecast('fail', 'site.yml:1'),
    forecast('fail', 'site.yml:9'),
    forecast('pass'),
    forecast('unknown'),
  ].map((each) => scoreOf(each, failed).kind)
  expect(kinds).toEqual(['hit', 'miss', 'miss', 'open'])
  expect(scoreOf(forecast('fail', 'site.yml:1'), resultOf(undefined, 0)).kind).toBe('miss')
  expect(scoreOf({ ...forecast('at-risk'), retry: true }, resultOf(undefined, 0)).kind).toBe('open')
  expect(scoreOf(forecast('pass'), resultOf(undefined, 99)).kind).toBe('open')
})

test('a run that a full disk failed, or whose cause a full disk kept out, is no miss', () => {
  const pass = { outcome: 'pass', phase: null, task: null, path: null, message: '' }
  const full = result(1, 'failed', { result: { msg: '[Errno 28] No space left on device' } })
  const results = [
    resultOf(recording(task(1, 'Start'), full, END), 2),
    resultOf(recording(task(1, 'Start')), 2),
    resultOf(undefined, 250, 'Unexpected Exception, this is probably a bug: [Errno 122] Disk quota exceeded'),
    resultOf(undefined, 1, "the role 'x' was not found"),
  ]
  expect(results.map((each) => scoreOf(pass, each).kind)).toEqual(['open', 'open', 'open', 'miss'])
})

describe('help while a run hangs', () => {
  const WAIT = 'Wait for control plane pods to appear'
  const retrying = (seconds) => recording(task(1, WAIT), { event: 'retry', task: 1, host: 'm1', left: 40, t: seconds })

  test('a wait that retries far longer than it has before is pointed out, with commands to look', () => {
    const usual = usualSeconds([recording(task(1, WAIT), result(1, 'ok', { t: 20 })), retrying(900)], WAIT)
    expect(usual).toBe(20)
    expect(progressOf(retrying(50), 1, () => usual).stall).toBeUndefined()
    const { stall } = progressOf(retrying(70), 1, () => usual)
    expect(stall).toMatchObject({ kind: 'retrying', seconds: 71, retriesLeft: 40, hosts: ['m1'] })
    expect(stall.probes.map(({ id }) => id)).toEqual(expect.arrayContaining(['api', 'pods', 'events']))
  })

  test('a silent task that no recording has timed gets five minutes', () => {
    const installing = recording(task(1, 'Install the base packages'))
    expect(progressOf(installing, 200, () => undefined).stall).toBeUndefined()
    expect(progressOf(installing, 301, () => undefined).stall).toMatchObject({ kind: 'silent' })
  })

  test('a role’s name does not decide the commands for its task', () => {
    expect(probesFor('openshift_control_plane : Install the packages')[0].id).toBe('yum')
  })

  test('a journal that the installer dumps before it fails is boiled down, causes first', () => {
    const line = (level, text) =>
      `Mar  1 10:00:00 m1 origin-node[7]: ${level}0301 10:00:00.000000       7 file.go:1] ${text}`
    const journal = [
      ...Array.from({ length: 50 }, (_, n) =>
        line('E', `cannot list: dial tcp 10.0.0.${n}:8443: connect: connection refused`),
      ),
      line('E', 'network plugin is not ready: cni config uninitialized'),
      line('I', 'all is well'),
      line('E', 'failed to "StartContainer" for "api" with CrashLoopBackOff'),
      line('F', 'a reason that nobody has seen before'),
    ]
    const { clues } = resultOf(
      recording(
        ...[task(1, WAIT), result(1, 'ignored'), task(2, 'debug'), result(2, 'ok', { result: { msg: journal } })],
        ...[task(3, 'Report'), result(3, 'failed', { result: { msg: 'It failed to come up' } })],
      ),
      2,
    )
    expect(clues.map(({ meaning, text, count }) => [meaning ?? text, count])).toEqual([
      ['a reason that nobody has seen before', 1],
      [expect.stringContaining('The api container starts and then dies'), 1],
      ['Nothing listens on port 8443.', 50],
    ])
  })

  test('any text at all gives a few short lines', () => {
    const check = (texts) => tellingLines(texts).every(({ text }, index) => index < 6 && text.length <= 300)
    fc.assert(
      fc.property(
        fc.array(
          fc.string({ unit: fc.constantFrom('error ', 'https://a:1/', ' dial tcp ', '\n', '9', '"'), size: 'large' }),
        ),
        check,
      ),
      { seed: 1 },
    )
  })

  test('missing images are traced to a rejected login, until that playbook has completed', () => {
    const run = (number, playbook, message) => ({
      number,
      playbook,
      outcome: message ? 'failed' : 'complete',
      failures: message ? [{ task: playbook, message }] : [],
    })
    const login = run(1, 'prerequisites', 'unable to retrieve auth token')
    const images = run(3, 'health', 'required container images are not available')
    expect(linkFailures(images, [login])).toMatchObject([{ kind: 'echo', attempt: 1 }])
    expect(linkFailures(images, [login, run(2, 'prerequisites')])).toEqual([])
  })
})

describe('overrides', () => {
  const read = (value) => readOverrides([{ name: ' x ', value }]).x
  test.each([
    ['3.10', '3.10'],
    ['0644', '0644'],
    ['no', 'no'],
    ['a: b # c', 'a: b # c'],
    ['{{ other }}', '{{ other }}'],
    ['"true"', 'true'],
    ['False', false],
    ['8443', 8443],
    ["[{'login': 'true'}]", [{ login: 'true' }]],
  ])('%s is read as %j', (typed, value) => expect(read(typed)).toEqual(value))

  test('a half-typed list, a bad name and a repeated name are refused', () => {
    expect(() => read('[1, ')).toThrow('does not end like one')
    expect(() => readOverrides([{ name: 'a b', value: '1' }])).toThrow('cannot be the name')
    expect(() => readOverrides([1, 2].map((value) => ({ name: 'a', value: `${value}` })))).toThrow('twice')
  })

  test('history masks secrets at any depth, and wherever else they are repeated', () => {
    const overrides = {
      providers: [{ name: 'ldap', bindPassword: 'hunter2secret' }],
      proxy: 'http://me:swordfish@proxy',
      note: 'use hunter2secret',
      port: 1,
    }
    expect(maskOverrides(overrides)).toEqual({
      providers: [{ name: 'ldap', bindPassword: '********' }],
      proxy: 'http://me:********@proxy',
      note: 'use ********',
      port: 1,
    })
  })

  test('history masks the rest of a password that was cut at a space', () => {
    expect(maskOverrides({ x_token: 'my', _raw_params: 'two words' })._raw_params).toBe('********')
  })

  test("history masks an inventory's password under a plain name, but not an everyday word within a value", () => {
    const overrides = { login: 'secret', note: 'is correcthorse', plugin: 'redhat/openshift-ovs-subnet' }
    expect(maskOverrides(overrides, ['secret', 'correcthorse', 'redhat'])).toEqual({
      ...overrides,
      login: '********',
      note: 'is ********',
    })
  })
})
