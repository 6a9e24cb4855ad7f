import fc from 'fast-check'
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { Header } from 'tar'
import { expect, test, vi } from 'vitest'
import { InputError } from '../../simulator/base/errors'
import { packBundle, readBundle } from '../../electron/service/bundles/archive'
import { courseBundle, draftBundle } from '../../electron/service/bundles/export'
import { openBundle } from '../../electron/service/bundles/open'
import { importRuns, listAttempts } from '../../electron/service/runs'
import { dataFolder } from '../../electron/service/store'
import { readCourse } from '../../electron/service/training/course'
import { createWorkspace, updateWorkspace } from '../../electron/service/workspaces'
import { copyInventory, DEPLOY, FIXTURES, LAB } from '../support/lab'
import { leaks, received, SAMPLE, saved, scrubbed, siteOf, useEmptyHomes, verdictOf } from './support'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, symlinkSync: vi.fn(fs.symlinkSync) }
})
useEmptyHomes()

const MANIFEST = { format: 'phasecast-bundle', version: 1, links: {}, emptyFolders: [] }

/** An archive of a manifest and entries without content, as their headers describe them. */
function archive(manifest, ...entries) {
  const text = Buffer.from(JSON.stringify({ ...MANIFEST, ...manifest }).padEnd(1024))
  const blocks = [{ path: 'bundle.json', size: text.length }, ...entries].map((entry) => {
    const header = new Header({ type: 'File', size: 0, mode: 0o644, ...entry })
    header.encode()
    return header.block
  })
  return saved(gzipSync(Buffer.concat([blocks[0], text, ...blocks.slice(1), Buffer.alloc(1024)])))
}

test('the sample of version 1 opens, untrusted and with its control host elsewhere', async () => {
  const { workspace } = await openBundle(SAMPLE)
  expect(workspace).toMatchObject({ name: 'Sample site', origin: 'bundle', untrusted: true, controlHost: 'elsewhere' })
  expect((await verdictOf(workspace)).failure).toMatchObject({
    path: 'roles/web/tasks/main.yml:1',
    message: 'port 80 is privileged',
  })
})

test('where links cannot be made, a tree that needs them predicts the same', async () => {
  const linked = (await openBundle(SAMPLE)).workspace
  vi.mocked(symlinkSync).mockImplementationOnce(() => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' })
  })
  const { workspace } = await openBundle(SAMPLE)
  expect(lstatSync(join(linked.root, 'playbooks/roles')).isSymbolicLink()).toBe(true)
  expect(existsSync(join(workspace.root, 'playbooks/roles'))).toBe(false)
  const { preview } = await draftBundle(workspace, { keepSecrets: false, replaceNames: false })
  expect(preview.verdicts).toEqual({
    own: 'fail at roles/web/tasks/main.yml:1',
    bundled: 'fail at roles/web/tasks/main.yml:1',
  })
})

test('a lab workspace arrives with its history and its verdict, under other names', async () => {
  const workspace = await createWorkspace({
    root: LAB,
    playbook: DEPLOY,
    inventories: [copyInventory('broken-hosted')],
  })
  await importRuns(workspace, [], join(FIXTURES, 'recordings/broken-hosted.jsonl'))
  const [own, { result }] = [await verdictOf(workspace), listAttempts(workspace.id)[0]]
  const { bundle } = scrubbed(workspace, { replaceNames: true })
  expect(leaks(bundle, ['lab.example.com'])).toEqual([])
  const opened = await received(bundle)
  expect(listAttempts(opened.id)).toMatchObject([{ result: { outcome: 'failed', phases: result.phases } }])
  expect(await verdictOf(opened)).toMatchObject({
    phases: own.phases,
    failure: { path: own.failure.path, secondsIn: own.failure.secondsIn },
  })
})

test('a recorded failure that rests on a secret still stands, and so does its being marked as fixed', async () => {
  const workspace = await siteOf({
    'site/hosts': 'ocpweb1 db_password=Planted1\n',
    'site/run.log':
      'PLAY [Web] ***\n\nTASK [Log in] ***\nfatal: [ocpweb1]: FAILED! => {"msg": "denied"}\n\nPLAY RECAP ***\nocpweb1 : ok=0 changed=0 unreachable=0 failed=1\n',
    'tree/site.yml':
      '- { name: Web, hosts: all, gather_facts: false, tasks: [{ name: Log in, command: "db {{ db_password }}" }] }',
  })
  await importRuns(workspace, [], join(workspace.root, '../site/run.log'))
  const { failure } = await verdictOf(workspace)
  const fixed = await updateWorkspace(workspace.id, (marked) => marked.fixedOnHost.push(failure.recordedKey))
  const [standing, mended] = [workspace, fixed].map((one) => scrubbed(one, { replaceNames: true }).bundle)
  expect(await verdictOf(await received(standing))).toMatchObject({ outcome: 'fail', failure: { message: 'denied' } })
  expect(await verdictOf(await received(mended))).toMatchObject({ outcome: 'pass', risks: [] })
})

test('an export says so when the verdict rests on something that stays behind', async () => {
  const workspace = await siteOf({
    'site/hosts': 'web1\n',
    'tree/site.yml': `- { hosts: all, tasks: [{ debug: { msg: "{{ lookup('file', '/no/such/file') }}" } }] }`,
  })
  const { preview } = await draftBundle(workspace, { keepSecrets: false, replaceNames: false })
  expect(preview.verdicts).toEqual({ own: 'fail at site.yml:1', bundled: 'pass' })
})

test('a course travels as a bundle', async () => {
  const { folder } = await openBundle(saved(await packBundle(courseBundle(join(FIXTURES, 'course')))))
  const titles = (course) => readCourse(course).exercises.map(({ title }) => title)
  expect(titles(folder)).toEqual(titles(join(FIXTURES, 'course')))
})

test('a tree with nothing to mark its root does not take a folder above it for one', async () => {
  const bundle = await readBundle(SAMPLE)
  const files = [...bundle.files.filter(({ name }) => !/roles|ansible\.cfg/.test(name))]
  mkdirSync(join(dataFolder(), 'roles'))
  const { workspace } = await openBundle(
    saved(await packBundle({ manifest: { ...bundle.manifest, links: {} }, files })),
  )
  expect(readdirSync(workspace.root)).toContain('ansible.cfg')
})

test.for([
  ['a path with ../', {}, [{ path: 'tree/../../escaped' }], 'the path tree/../../escaped leads outside it'],
  ['an absolute path', {}, [{ path: '/escaped' }], 'the path /escaped leads outside it'],
  ['a Windows path', {}, [{ path: 'tree\\..\\escaped' }], 'leads outside it'],
  ['a tar link', {}, [{ path: 'tree/up', type: 'SymbolicLink', linkpath: '../..' }], 'tree/up is a link to ../..'],
  ['a hard link', {}, [{ path: 'tree/up', type: 'Link', linkpath: 'other' }], 'tree/up is a link to other'],
  ['a pipe', {}, [{ path: 'tree/pipe', type: 'FIFO' }], 'tree/pipe is not a plain file'],
  ['a link out', { links: { 'tree/up': 'tree/../..' } }, [], 'the link tree/up leads to tree/../.., outside'],
  ['a link by way of another', { links: { 'tree/a': 'tree', 'tree/b': 'tree/a' } }, [], 'the link tree/b leads to'],
  ['a file below a link', { links: { 'tree/a': 'tree' } }, [{ path: 'tree/a/b' }], 'it holds tree/a twice'],
  ['a table of links of its own', {}, [{ path: 'tree/.links.json' }], 'is reserved'],
  ['a folder outside', { emptyFolders: ['../escaped'] }, [], 'the path ../escaped leads outside'],
  ['an absurd size', {}, [{ path: 'tree/large', size: 2 ** 32 }], 'more than 512 MiB'],
  ['a newer version', { version: 2 }, [], 'made by a newer Phasecast'],
])('a bundle with %s is refused, and nothing is written', async ([, manifest, entries, message]) => {
  await expect(openBundle(archive(manifest, ...entries))).rejects.toThrow(message)
  expect(readdirSync(dataFolder())).toEqual([])
})

test('a bundle that was cut short or damaged is refused in words', async () => {
  const bytes = readFileSync(SAMPLE)
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 10, max: bytes.length - 20 }), fc.boolean(), async (at, cut) => {
      const damaged = cut ? bytes.subarray(0, at) : Buffer.from(bytes).fill(bytes[at] ^ 0x55, at, at + 1)
      await expect(readBundle(saved(damaged))).rejects.toBeInstanceOf(InputError)
    }),
    { seed: 1, numRuns: 40 },
  )
})
