import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { receiveUpload, removeUnusedUploads } from '../../electron/service/disk/uploads'
import { Document, onSetAside } from '../../electron/service/store'
import { ensureWorkspace, listWorkspaces, updateWorkspace, workspaceFolder } from '../../electron/service/workspaces'
import { writeTree } from '../support/simulate'
import { serve } from './connect'

const FORMAT = { version: 2, schema: z.object({ notes: z.array(z.string()) }), empty: () => ({ notes: [] }) }
const documentOf = (text: string, format = {}) =>
  new Document(join(writeTree({ 'notes.json': text }), 'notes.json'), { ...FORMAT, ...format })
const install = (folder: string) => ({ root: folder, playbook: `${folder}/site.yml`, inventories: [`${folder}/hosts`] })

function newHome() {
  const home = join(writeTree({}), 'home')
  vi.stubEnv('PHASECAST_HOME', home)
  return home
}

test.each(['', '{"version": 2, "data": {"no', '{"version": 2, "data": {"notes": 7}}', '\0\0\0'])(
  'the damaged document %j is kept aside, and the user is told',
  async (text) => {
    const document = documentOf(text)
    const told = vi.fn()
    onTestFinished(onSetAside(told))
    await document.update(({ notes }) => notes.push('new'))
    expect(document.read()).toEqual({ notes: ['new'] })
    expect(readFileSync(/kept as (.*)\.$/.exec(told.mock.calls[0]![0])![1]!, 'utf8')).toBe(text)
  },
)

test('a document from a newer version is refused and left as it is', async () => {
  const text = '{"version": 3, "data": {}}'
  const document = documentOf(text)
  await expect(document.update(({ notes }) => notes.push('x'))).rejects.toThrow(/newer Phasecast/)
  expect(readFileSync(document.path, 'utf8')).toBe(text)
})

test('a document from an older version is migrated', () => {
  const document = documentOf('{"version": 1, "data": "one"}', { migrate: (note: string) => ({ notes: [note] }) })
  expect(document.read()).toEqual({ notes: ['one'] })
})

test('one workspace that cannot be read does not hide the others', async () => {
  newHome()
  const [good, newer] = [await ensureWorkspace(install('/a')), await ensureWorkspace(install('/b'))]
  writeFileSync(join(workspaceFolder(newer.id), 'workspace.json'), '{"version": 99, "data": {}}')
  expect(listWorkspaces()).toEqual({ workspaces: [good], unreadable: [expect.stringMatching(/newer Phasecast/)] })
})

test('an install has one workspace, until that is pointed elsewhere', async () => {
  newHome()
  const [first, second] = await Promise.all([ensureWorkspace(install('/a')), ensureWorkspace(install('/a'))])
  expect(second.id).toBe(first.id)
  await updateWorkspace(first.id, (workspace) => (workspace.inventories = ['/b/hosts']))
  expect((await ensureWorkspace(install('/a'))).inventories).toEqual(['/a/hosts'])
})

test('all that is stored is for the user alone', async () => {
  const home = newHome()
  const folder = writeTree({ hosts: 'a password=secret\n' })
  const { call } = await serve(home, { before: 'umask 0' })
  const file = { workspace: (await call('workspaces.create', install(folder))).id, path: `${folder}/hosts` }
  await call('files.read', file)
  await call('files.setDraft', { ...file, draft: { text: 'b', base: null } })
  const paths = ['.', ...readdirSync(home, { recursive: true, encoding: 'utf8' })]
  expect(paths.length).toBeGreaterThan(6)
  expect(paths.filter((path) => statSync(join(home, path)).mode & 0o077)).toEqual([])
})

test('two processes that write at once lose nothing', async () => {
  const home = newHome()
  const services = await Promise.all([serve(home), serve(home)])
  const keys = Array.from({ length: 60 }, (_, index) => `key${index}`)
  await Promise.all(keys.map((key, index) => services[index % 2]!.call('preferences.write', { [key]: index })))
  expect(Object.keys(await services[0].call('preferences.read')).sort()).toEqual(keys.sort())
})

test('a kill in the middle of writing leaves a whole document, and no lasting lock', async () => {
  const home = newHome()
  const first = await serve(home)
  const text = (round: number) => String(round).repeat(300_000)
  await first.call('preferences.write', { text: text(0) })
  for (let round = 1; round < 10; round++) first.call('preferences.write', { text: text(round) }).catch(() => undefined)
  await sleep(25)
  first.child.kill('SIGKILL')
  await once(first.child, 'exit')
  const { call } = await serve(home)
  await call('preferences.write', { after: true })
  const stored = await call('preferences.read')
  expect(stored).toEqual({ text: text(Number(stored.text[0])), after: true })
})

test('a write that runs out of room changes neither the inventory nor the store', async () => {
  const folder = writeTree({ hosts: 'old\n' })
  // Past this size a write is cut short and the next one fails, as on a full disk, which sends no signal.
  const { call } = await serve(newHome(), {
    before: `ulimit -f 16; export NODE_OPTIONS="--import=data:text/javascript,process.on('SIGXFSZ',Boolean)"`,
  })
  const file = { workspace: (await call('workspaces.create', install(folder))).id, path: `${folder}/hosts` }
  const { hash } = await call('files.read', file)
  await call('preferences.write', { small: 1 })
  const text = 'x'.repeat(100_000)
  await expect(call('files.save', { ...file, text, base: hash })).rejects.toMatch(
    /could not be saved.*The file is as it was/,
  )
  await expect(call('preferences.write', { text })).rejects.toMatch(/could not be saved/)
  expect([readdirSync(folder), readFileSync(file.path, 'utf8')]).toEqual([['hosts'], 'old\n'])
  expect(await call('preferences.read')).toEqual({ small: 1 })
})

test('with a read-only data folder a workspace still opens, and its inventory is still saved', async () => {
  const home = newHome()
  const folder = writeTree({ hosts: 'old\n' })
  const { id } = await ensureWorkspace(install(folder))
  const stored = ['..', '.', ...readdirSync(home, { recursive: true, encoding: 'utf8' })].map((path) =>
    join(home, path),
  )
  stored.forEach((path) => chmodSync(path, 0o555))
  ;[folder, `${folder}/hosts`].forEach((path) => chmodSync(path, 0o777))
  try {
    // Root may write anywhere.
    const { call } = await serve(home, process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {})
    const file = { workspace: (await call('workspaces.open', id)).id, path: `${folder}/hosts` }
    await call('files.save', { ...file, text: 'new\n', base: (await call('files.read', file)).hash })
    expect(readFileSync(file.path, 'utf8')).toBe('new\n')
    await expect(call('workspaces.update', { id, settings: { name: 'x' } })).rejects.toMatch(/do not have permission/)
  } finally {
    stored.forEach((path) => chmodSync(path, 0o700))
  }
})

test('the copy of a dropped file goes after a day, unless a workspace names it', async () => {
  newHome()
  const drop = () => receiveUpload({ id: randomUUID(), name: 'install.log', base64: '' })
  const [named, unnamed, fresh] = [await drop(), await drop(), await drop()]
  await ensureWorkspace({ ...install('/a'), recordings: [named] })
  for (const path of [named, unnamed]) utimesSync(dirname(path), 0, 0)
  await removeUnusedUploads()
  expect([named, unnamed, fresh].map((path) => existsSync(path))).toEqual([true, false, true])
})

test('the sample of version 1 opens', async () => {
  const home = newHome()
  cpSync(join(import.meta.dirname, '../samples/home-v1'), home, { recursive: true })
  const { call } = await serve(home)
  expect(await call('preferences.read')).toMatchObject({ theme: 'dark' })
  expect(await call('workspaces.open', 'sample')).toMatchObject({ name: 'Sample', inventories: ['/site/hosts'] })
  expect(await call('files.drafts', 'sample')).toMatchObject({ '/site/hosts': { text: 'node2\n' } })
  const [{ hash }] = await call('files.versions', 'sample')
  expect(await call('files.version', { workspace: 'sample', hash })).toBe('node1\n')
})
