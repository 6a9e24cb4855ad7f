import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { Header } from 'tar'
import { expect, test } from 'vitest'
import { runInventoryScript } from '../../electron/service/inventory-scripts/run-script'
import { writeTree } from '../support/simulate'
import { CAP, optionsIn, play, PROGRAM } from './support'

const MB = 2 ** 20
const SMALL = { 'ansible.cfg': '', hosts: 'web1 ansible_connection=local\n', 'site.yml': play('ping:') }
const INSTALL = ['site.yml', '-i', 'hosts']

const capped = (folder: string, args: string[]) =>
  spawnSync('sh', ['-c', `${CAP}; exec "$@"`, 'sh', process.execPath, PROGRAM, ...args], optionsIn(folder))

/** A gzipped tar of `times` copies of `each` entries. Gzip streams can be joined, so it is packed only once. */
function archive(entry: object, { content = 0, each = 1, times = 1 }) {
  const header = new Header({ path: 'tree/a', type: 'File', size: content, mode: 0o755, ...entry })
  header.encode()
  const packed = gzipSync(Buffer.concat(Array(each).fill(Buffer.concat([header.block!, Buffer.alloc(content)]))))
  return { 'sent.tgz': Buffer.concat(Array(times).fill(packed)) }
}

function sparse(path: string, megabytes: number) {
  writeFileSync(path, '')
  truncateSync(path, megabytes * MB)
}

function manyFiles(folder: string, count: number) {
  mkdirSync(folder, { recursive: true })
  for (let n = 0; n < count; n++) writeFileSync(join(folder, `h${n}`), '')
}

const OPEN = ['bundle', 'open', 'sent.tgz']
const IMPORT = ['run', ...INSTALL, '--dry-run', '--import', 'sent.tgz']

test.for([
  { limit: '50,000 hosts', args: ['predict', ...INSTALL], files: { hosts: 'node[1:99999999]' } },
  { limit: '32 MB', args: ['predict', ...INSTALL], make: (root) => sparse(join(root, 'hosts'), 1000) },
  {
    limit: '128 MB',
    args: ['predict', ...INSTALL, '--images', 'list'],
    make: (root) => sparse(join(root, 'list'), 1000),
  },
  { limit: '512 MiB', args: OPEN, files: archive({}, { content: MB, times: 5000 }) },
  { limit: '100,000 files', args: OPEN, files: archive({}, { each: 1000, times: 5000 }) },
  { limit: '512 MiB', args: ['bundle', 'export', ...INSTALL], make: (root) => sparse(join(root, 'image.iso'), 1000) },
  {
    limit: '100,000 files',
    args: ['bundle', 'export', ...INSTALL],
    // It is the manifest that makes one too many.
    make: (root) => manyFiles(join(root, 'files'), 100_000 - Object.keys(SMALL).length),
  },
  { limit: '2 GiB', args: IMPORT, files: archive({ size: 3072 * MB }, { content: MB }) },
  { limit: '200,000 files', args: IMPORT, files: archive({}, { each: 1000, times: 5000 }) },
  {
    limit: '256 MiB',
    args: ['run', ...INSTALL, '--yes'],
    files: { 'group_vars/all.yml': 'image: "{{ inventory_dir }}/image.iso"' },
    make: (root) => sparse(join(root, 'image.iso'), 1000),
  },
  {
    limit: '10,000 files',
    args: ['run', ...INSTALL, '--yes'],
    make: (root) => manyFiles(join(root, 'host_vars'), 10_001),
  },
  { limit: '20,000 files', args: ['facts', 'import', 'cache'], make: (root) => manyFiles(join(root, 'cache'), 20_001) },
])('past $limit, $args.0 refuses in one line under a cap on memory and time', ({ limit, args, files, make }) => {
  const root = writeTree({ ...SMALL, ...files })
  make?.(root)
  const { status, stderr } = capped(root, args)
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^phasecast: .*${limit}.*\n$`)])
})

test('Python that wants more memory than there is makes the outcome unknown, under the same cap', () => {
  const body = 'return len([bytes(2 ** 20) + b"x" for _ in range(5000)])'
  const root = writeTree({
    ...SMALL,
    'site.yml': play('{name: Ask the plugin, debug: {msg: "{{ 1 | probe }}"}}'),
    'filter_plugins/probe.py': `def probe(value):\n    ${body}\nclass FilterModule:\n    def filters(self): return {'probe': probe}\n`,
  })
  const { status, stdout } = capped(root, ['predict', ...INSTALL])
  expect([status, stdout]).toEqual([3, expect.stringContaining('probe')])
})

test('an inventory script is ended at its time, even if it ignores the request to stop', async () => {
  const script = join(writeTree({ script: "#!/bin/sh\ntrap '' TERM\nexec sleep 300" }), 'script')
  chmodSync(script, 0o755)
  await expect(runInventoryScript(script, 0.5)).rejects.toThrow('took over 0.5 seconds')
})
