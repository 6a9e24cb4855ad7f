import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { earlierRuns, historyOf, importRuns, inventoryOf, listAttempts, overviewOf } from '../../electron/service/runs'
import { resetPhases } from '../../electron/service/runs/by-hand'
import { attemptsFolder, nextNumber } from '../../electron/service/runs/history'
import { adoptFailedRecordings } from '../../electron/service/runs/import-runs'
import { runSettings } from '../../electron/service/runs/settings'
import { onSetAside } from '../../electron/service/store'
import { createWorkspace, requestFor, workspaceFolder } from '../../electron/service/workspaces'
import { DEPLOY, FIXTURES, LAB } from '../support/lab'

const SAMPLE = join(import.meta.dirname, '../samples/runs-v1')
const PLAN = [
  { id: 'prerequisites', title: 'Prerequisites', playbook: 'playbooks/prerequisites.yml' },
  { id: 'health', title: 'Health Check', playbook: 'playbooks/openshift-checks/pre-install.yml' },
  { id: 'etcd', title: 'etcd Install', playbook: 'playbooks/openshift-etcd/config.yml' },
  { id: 'master', title: 'Master Install', playbook: 'playbooks/openshift-master/config.yml' },
]

let home, workspace
beforeEach(async () => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-history-')))
  vi.stubEnv('PHASECAST_HOME', home)
  writeFileSync(join(home, 'hosts'), 'm1\n')
  workspace = await createWorkspace({
    root: LAB,
    playbook: DEPLOY,
    inventories: [join(FIXTURES, 'inventories/lab/hosts'), join(home, 'hosts')],
  })
})
afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(home, { recursive: true })
})

const withSample = () => cpSync(SAMPLE, workspaceFolder(workspace.id), { recursive: true })
const states = async () =>
  Object.fromEntries(Object.entries((await overviewOf(workspace, PLAN)).states).map(([id, { status }]) => [id, status]))

/** The sample before it had a result. */
function withOpenSample() {
  withSample()
  const folder = join(attemptsFolder(workspace.id), '0001')
  const stored = JSON.parse(readFileSync(join(folder, 'attempt.json'), 'utf8'))
  delete stored.data.attempt.result
  writeFileSync(join(folder, 'attempt.json'), JSON.stringify(stored))
  return folder
}

function log(text) {
  const path = join(home, 'run.log')
  writeFileSync(path, text.replace(/^((PLAY|TASK|INSTALLER) .*)$/gm, '\n$1 *****'))
  return path
}

const FAILED_IN_MASTER = `PLAY [Install]
TASK [Set etcd install 'In Progress']
ok: [m1]
TASK [Set etcd install 'Complete']
ok: [m1]
TASK [Set Master install 'In Progress']
ok: [m1]
TASK [Start the API]
fatal: [m1]: FAILED! => {"msg": "it did not start"}
PLAY RECAP
m1 : ok=3 changed=0 unreachable=0 failed=1
`

test('the stored form of an attempt and of the control host opens', async () => {
  withSample()
  const [attempt] = listAttempts(workspace.id)
  expect(attempt).toMatchObject({
    number: 1,
    step: { phase: 'etcd' },
    overrides: { etcd_client_port: '2380' },
    result: { outcome: 'failed' },
  })
  expect(inventoryOf(attempt)).toEqual({ '/site/hosts': '[etcd]\nmaster.lab.example.com\n' })
  expect(runSettings(workspace.id).read().host).toMatchObject({ destination: 'root@bastion.example.com', port: 2222 })
})

test('a damaged attempt is kept aside, and its number is not used again', async () => {
  withSample()
  const folder = join(attemptsFolder(workspace.id), '0001')
  writeFileSync(join(folder, 'attempt.json'), '{"version": 1, "da')
  const stop = onSetAside(() => undefined)
  expect((await historyOf(workspace)).attempts).toEqual([])
  stop()
  expect(readdirSync(folder).some((name) => name.startsWith('attempt.json.damaged'))).toBe(true)
  expect(nextNumber(workspace.id)).toBe(2)
})

test('an attempt from a newer version is refused and left as it is', async () => {
  withSample()
  const file = join(attemptsFolder(workspace.id), '0001/attempt.json')
  writeFileSync(file, '{"version": 99, "data": {}}')
  await expect(historyOf(workspace)).rejects.toThrow('newer Phasecast')
  expect(readFileSync(file, 'utf8')).toBe('{"version": 99, "data": {}}')
})

test('after a restart, a run whose process group is now another program’s is interrupted', async () => {
  const folder = withOpenSample()
  writeFileSync(join(folder, 'group'), '1\n')
  expect(await states()).toEqual({ etcd: 'interrupted' })
})

test('a whole install that exits 0 completes every phase, though a full disk cut its recording', async () => {
  const folder = withOpenSample()
  const [record, recording] = ['attempt.json', 'recording.jsonl'].map((name) => join(folder, name))
  const stored = JSON.parse(readFileSync(record, 'utf8'))
  stored.data.attempt.step = { kind: 'install', title: 'Whole install', playbook: 'playbooks/deploy_cluster.yml' }
  writeFileSync(record, JSON.stringify(stored))
  const whole = readFileSync(join(FIXTURES, 'recordings/lab.jsonl'), 'utf8')
  const cut = whole.slice(0, whole.indexOf("Set etcd Install 'Complete'"))
  writeFileSync(recording, cut)
  writeFileSync(join(folder, 'exit'), '0\n')
  expect(await states()).toEqual({ health: 'complete', etcd: 'complete', master: 'complete' })
  expect(readFileSync(recording, 'utf8')).toBe(cut)
})

test('a damaged recording or a lost copy of the inventory stops no prediction', async () => {
  withSample()
  const folder = join(attemptsFolder(workspace.id), '0001')
  writeFileSync(join(folder, 'recording.jsonl'), Buffer.alloc(4096))
  rmSync(join(folder, 'inventory'), { recursive: true })
  expect((await requestFor(workspace)).recordings).toEqual([])
  expect(earlierRuns(workspace, listAttempts(workspace.id))).toMatchObject([{ overlay: {} }])
  expect((await overviewOf(workspace, PLAN)).attempts).toMatchObject([{ recordingIsLost: true }])
})

test.skipIf(process.getuid?.() === 0)(
  'a run that ended shows its result from a read-only folder (not as root)',
  async () => {
    const folder = withOpenSample()
    writeFileSync(join(folder, 'exit'), '0\n')
    chmodSync(folder, 0o500)
    const found = await states()
    chmodSync(folder, 0o700)
    expect(found).toEqual({ etcd: 'complete' })
  },
)

test('an imported failure sets the phases once, and takes those before it as done', async () => {
  const path = log(FAILED_IN_MASTER)
  expect(await importRuns(workspace, PLAN, path)).toHaveLength(1)
  expect(await importRuns(workspace, PLAN, path)).toHaveLength(0)
  expect(await states()).toEqual({ prerequisites: 'assumed', health: 'assumed', etcd: 'complete', master: 'failed' })
  await resetPhases(workspace)
  expect(await states()).toEqual({})
})

test('a phase whose checkpoint says Complete is failed where a host failed in it', async () => {
  const failure = 'TASK [Start etcd]\nok: [m1]\nfatal: [m2]: FAILED! => {"msg": "no"}\n'
  await importRuns(workspace, PLAN, log(FAILED_IN_MASTER.replace("TASK [Set etcd install 'Complete']", `${failure}$&`)))
  expect((await states()).etcd).toBe('failed')
})

test('a failed log that is added to a workspace sets its phases, and is replayed only once', async () => {
  workspace.recordings = [log(FAILED_IN_MASTER)]
  expect(await adoptFailedRecordings(workspace, PLAN)).toHaveLength(1)
  expect((await requestFor(workspace)).recordings).toEqual(workspace.recordings)
})

test('the log of another cluster is kept, and sets no phase', async () => {
  workspace.recordings = [log(FAILED_IN_MASTER.replaceAll('m1', 'theirs') + 'ok: [localhost]\n')]
  const [attempt] = await adoptFailedRecordings(workspace, PLAN)
  expect(attempt.step.title).toMatch(/on other hosts$/)
  expect(await states()).toEqual({})
})

test('a log that completed, or one that is added after real runs, leaves the phases alone', async () => {
  workspace.recordings = [
    log('PLAY [Install]\nTASK [Start]\nok: [m1]\nPLAY RECAP\nm1 : ok=1 changed=0 unreachable=0 failed=0\n'),
  ]
  expect(await adoptFailedRecordings(workspace, PLAN)).toEqual([])
  withSample()
  workspace.recordings = [log(FAILED_IN_MASTER)]
  expect(await adoptFailedRecordings(workspace, PLAN)).toEqual([])
})

test('a run that was interrupted in its very first task still feeds the prediction', async () => {
  const [attempt] = await importRuns(
    workspace,
    PLAN,
    log('PLAY [Install]\nTASK [Wait]\nFAILED - RETRYING: Wait (9 retries left).\n'),
  )
  expect(attempt.result).toMatchObject({ outcome: 'interrupted', resultCount: 0 })
  expect((await requestFor(workspace)).recordings).toEqual([`${attempt.folder}/recording.jsonl`])
})

test('a recorded run in check mode completes no phase', async () => {
  const events = [
    {
      event: 'start',
      format: 'phasecast-recording',
      version: 1,
      source: 'recorder',
      playbook: PLAN[2].playbook,
      options: { check: true },
    },
    { event: 'task', id: 1, name: 'Start etcd' },
    { event: 'result', task: 1, host: 'm1', status: 'ok' },
    { event: 'end', hosts: ['m1'], failedHosts: [] },
  ]
  writeFileSync(join(home, 'run.jsonl'), events.map((event) => `${JSON.stringify(event)}\n`).join(''))
  expect(await importRuns(workspace, PLAN, join(home, 'run.jsonl'))).toMatchObject([
    { result: { outcome: 'complete' } },
  ])
  expect(await states()).toEqual({})
})
