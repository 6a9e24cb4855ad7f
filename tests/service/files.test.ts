import fc from 'fast-check'
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { readDiskFile } from '../../electron/service/files/disk-file'
import { keepVersion, listVersions, readVersion } from '../../electron/service/files/history'
import { saveFile } from '../../electron/service/files/save'
import { runInventoryScript } from '../../electron/service/inventory-scripts/run-script'
import { inventoryFiles } from '../../electron/service/workspaces'
import { applyEdits } from '../../renderer/editor/apply-edits'
import { decodeExactly, encodeExactly } from '../../simulator/base/exact-text'
import { Source } from '../../simulator/yaml'
import { writeTree } from '../support/simulate'

const bytes = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 6 }),
      fc.string({ unit: 'binary', maxLength: 4 }).map((text) => Buffer.from(text)),
    ),
  )
  .map((parts) => Buffer.concat(parts))

test('any bytes come back the same from the editor, through JSON', () => {
  const roundTrip = (given: Buffer) => given.equals(encodeExactly(JSON.parse(JSON.stringify(decodeExactly(given)))))
  fc.assert(fc.property(bytes, roundTrip), { seed: 1, numRuns: 2000 })
})

test('an edit from the simulator lands in its place after any bytes that are not UTF-8', () => {
  const landsRight = (lead: Buffer) => {
    const file = Buffer.concat([lead, Buffer.from('\nkind=nfs\n')])
    const edit = { file: 'hosts', offset: Source.of('hosts', file).text.lastIndexOf('nfs'), remove: 3, insert: 's3' }
    return Buffer.concat([lead, Buffer.from('\nkind=s3\n')]).equals(
      encodeExactly(applyEdits(decodeExactly(file), [edit])),
    )
  }
  fc.assert(fc.property(bytes, landsRight), { seed: 2, numRuns: 2000 })
})

test('a save goes through a link, and keeps the mode', () => {
  const folder = writeTree({ real: 'old' })
  chmodSync(`${folder}/real`, 0o664)
  symlinkSync('real', `${folder}/hosts`)
  saveFile(`${folder}/hosts`, { text: 'new', base: readDiskFile(`${folder}/hosts`).hash })
  expect(lstatSync(`${folder}/hosts`).isSymbolicLink()).toBe(true)
  expect([readFileSync(`${folder}/real`, 'utf8'), statSync(`${folder}/real`).mode & 0o777]).toEqual(['new', 0o664])
})

test('a save leaves alone a file that has changed, or has appeared', () => {
  const path = `${writeTree({ hosts: 'old' })}/hosts`
  const { hash } = readDiskFile(path)
  writeFileSync(path, 'theirs')
  for (const base of [hash, null])
    expect(saveFile(path, { text: 'mine', base })).toMatchObject({ saved: false, disk: { text: 'theirs' } })
  expect(readFileSync(path, 'utf8')).toBe('theirs')
})

test('the history keeps 200 versions of a file, the very first among them', async () => {
  vi.stubEnv('PHASECAST_HOME', writeTree({}))
  for (let round = 0; round <= 205; round++) await keepVersion('w', '/hosts', `v${round}`, 'saved')
  const texts = listVersions('w').map(({ hash }) => readVersion('w', hash))
  expect([texts.length, texts[0], texts.at(-2), texts.at(-1)]).toEqual([200, 'v205', 'v7', 'v0'])
})

test('an inventory’s files are its own and its vars files, even where a link loops', () => {
  const folder = writeTree({
    hosts: '',
    notes: '',
    'group_vars/all/a.yml': '',
    'group_vars/.a.swp': '',
    'host_vars/web': '',
  })
  symlinkSync('..', `${folder}/group_vars/all/up`)
  expect(inventoryFiles({ inventories: [`${folder}/hosts`] })).toEqual(
    ['hosts', 'group_vars/all/a.yml', 'host_vars/web'].map((name) => `${folder}/${name}`),
  )
})

function script(body: string) {
  const path = `${writeTree({ 'my $(inventory).sh': `#!/bin/sh\n${body}\n` })}/my $(inventory).sh`
  chmodSync(path, 0o755)
  return path
}

test('a script that gives no _meta is asked about each host', async () => {
  const output = await runInventoryScript(
    script(`[ "$1" = --list ] && echo '{"web": ["a"]}' || echo "{\\"is\\": \\"$2\\", \\"v\\": 3.10}"`),
  )
  expect(JSON.parse(output)).toEqual({ web: ['a'], _meta: { hostvars: { a: { is: 'a', v: 3.1 } } } })
})

test('a script that fails, or prints no JSON, says so', async () => {
  await expect(runInventoryScript(script('echo no login >&2; exit 1'))).rejects.toThrow('The script failed: no login')
  await expect(runInventoryScript(script('echo hello'))).rejects.toThrow(/JSON object/)
})
