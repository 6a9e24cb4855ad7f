import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { loadInventory } from '../../simulator/inventory'
import { Loader } from '../../simulator/yaml'
import { realVersion } from '../support/real-ansible'
import { listed, tidy } from './listing'
import { dialect, refusal } from './support'

const { INVENTORIES } = process.env

const sourcesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^hosts(\.(ini|yml))?$/.test(basename(path)))
    .sort()

if (!INVENTORIES || !realVersion) {
  test('a collection of inventories is read as ansible-inventory reads it', ({ skip }) =>
    skip('INVENTORIES names no folder to compare, or there is no Ansible on PATH'))
} else {
  test.for(sourcesUnder(INVENTORIES))(`%s is read as ansible-inventory ${realVersion} reads it`, (source) => {
    const path = resolve(INVENTORIES, source)
    const env = { ...process.env, ANSIBLE_INVENTORY_UNPARSED_FAILED: '1' }
    const real = spawnSync('ansible-inventory', ['-i', path, '--list'], {
      cwd: dirname(path),
      env,
      maxBuffer: Infinity,
    })
    const loader = new Loader(diskFiles)
    const ours = () => listed(loadInventory([path], loader, { dialect }), loader)
    if (real.status === 0) expect(ours()).toEqual(tidy(JSON.parse(String(real.stdout))))
    else expect(refusal(ours).span).toBeDefined()
  })
}
