import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, it } from 'vitest'
import { diskFiles } from '../../electron/service/disk-files'
import { BASE_ANSIBLE_VERSION } from '../../simulator/base/dialect'
import { loadInventory } from '../../simulator/inventory'
import { Loader } from '../../simulator/yaml'
import { realVersion } from '../support/real-ansible'
import { exported, tidy } from './listing'
import { dialect, read } from './support'

const FOLDER = resolve(import.meta.dirname, '../cases/inventory')
const CASES = readdirSync(FOLDER)

function ours(name: string) {
  const loader = new Loader(diskFiles)
  return exported(loadInventory([join(FOLDER, name, 'hosts')], loader, { dialect }), loader)
}

const stored = (name: string) => readFileSync(join(FOLDER, name, 'expected.json'), 'utf8')

describe(`the inventory is what Ansible ${BASE_ANSIBLE_VERSION} listed`, () => {
  it.for(CASES)('in %s', (name) => expect(ours(name)).toEqual(tidy(JSON.parse(stored(name)))))

  it.for(CASES)('and so is that saved list, read as an inventory, in %s', (name) => {
    const saved = read({ 'list.json': stored(name) })
    expect(exported(saved, saved.loader)).toEqual(ours(name))
  })
})

// With Ansible 2.9.13 first on PATH, `npm run renew:inventories` writes the stored lists anew.
describe.runIf(realVersion).concurrent(`the inventory is what ansible-inventory ${realVersion} lists`, () => {
  it.for(CASES)('in %s', async (name, { expect }) => {
    const args = ['-i', 'hosts', '--list', '--export']
    const { stdout } = await promisify(execFile)('ansible-inventory', args, { cwd: join(FOLDER, name) })
    if (realVersion === BASE_ANSIBLE_VERSION)
      await expect(stdout).toMatchFileSnapshot(join(FOLDER, name, 'expected.json'))
    expect(ours(name)).toEqual(tidy(JSON.parse(stdout)))
  })
})
