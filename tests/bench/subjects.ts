// What is measured, and what it is measured against.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import { examplesIn, randomEdit, seeded } from '../differential/random-edit.js'
import { BUILD } from '../e2e/support/launcher'
import { FIXTURES, LAB } from '../support/lab'
import { duration, report, run, timed } from './measure'

export const PROJECT = resolve(import.meta.dirname, '../..')
export const SHARED = resolve(PROJECT, process.env.PHASECAST_SHARED ?? '../shared')
export const INSTALLERS = resolve(PROJECT, process.env.PHASECAST_INSTALLERS ?? '../installers')

export const NO_SHARED =
  [SHARED, join(INSTALLERS, '3.11')].filter((path) => !existsSync(path)).map((path) => `there is no ${path}`)[0] ??
  false
export const NO_REFERENCE = NO_SHARED || (process.getuid?.() !== 0 && 'the reference needs root')

export const TREE = NO_SHARED ? LAB : join(INSTALLERS, '3.11')
export const PLAYBOOK = join(TREE, 'playbooks/deploy_cluster.yml')

const read = (...path: string[]) => readFileSync(join(...path), 'utf8')
const [SMALL, LARGER] = NO_SHARED
  ? ['lab', 'ha'].map((name) => read(FIXTURES, 'inventories', name, 'hosts'))
  : ['valid-small', 'valid-ha-disconnected'].map((name) => read(SHARED, 'cases/installer', name, 'hosts'))
export const INVENTORIES = { '3 hosts': SMALL!, [NO_SHARED ? 'several masters' : '10 hosts']: LARGER! }

/** Each run draws other edits, so that nothing can be tuned to them. */
const SEED = Number(process.env.PHASECAST_SEED ?? Date.now() % 100_000)
console.log(`\nOn ${TREE}, with PHASECAST_SEED=${SEED}.`)
if (NO_REFERENCE) console.log(`Nothing is compared with the reference: ${NO_REFERENCE}.`)

export function editsOf(inventory: string): () => string {
  const [examples, pick] = [examplesIn(read(TREE, 'inventory/hosts.example')), seeded(SEED)]
  return () => randomEdit(inventory, examples, pick)
}

/** The default pod network has room for 512 nodes. */
export const withHosts = (count: number) =>
  `${SMALL}worker[4:${count}].example.com openshift_node_group_name=node-config-compute
[OSEv3:vars]
osm_cluster_network_cidr=10.128.0.0/11
`

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-bench-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function saved(inventory: string) {
  const path = join(scratch(), 'hosts')
  writeFileSync(path, inventory)
  return path
}

export const phasecast = (...args: string[]) => [process.execPath, join(BUILD, 'phasecast.cjs'), ...args]

/** Leaves the user's own cache and workspaces alone. */
export const ownFolders = () => ({ ...process.env, PHASECAST_CACHE: scratch(), PHASECAST_HOME: scratch() })

export const oldAnsible = async (program: string) =>
  join((await run([join(SHARED, 'tools/old-ansible'), '2.9.13'])).trim().split('\n').at(-1)!, program)

/** Real Ansible at its own speed, with every host stubbed out. */
export async function runReference(inventory: string, more: NodeJS.ProcessEnv = {}) {
  const env = {
    ...process.env,
    STANDIN_PYTHON: await oldAnsible('python'),
    STANDIN_STOCK: '1',
    STANDIN_RELEASE: '3.11',
    ...more,
  }
  const command = [join(SHARED, 'reference/ansible-standin'), scratch(), TREE, 'playbooks/deploy_cluster.yml']
  return (await timed(() => run([...command, '-i', saved(inventory)], { env }))).ms
}

const references = new Map<string, number>()

/** Measured once in a run. Undefined where it cannot run. */
async function referenceTime(name: string) {
  if (!NO_REFERENCE && !references.has(name)) {
    references.set(name, await runReference(INVENTORIES[name]!))
    report(`The reference, ${name}`, duration(references.get(name)!))
  }
  return references.get(name)
}

export async function reportAgainstReference(measure: string, name: string, ms: number, wanted: number) {
  const reference = await referenceTime(name)
  const ratio = reference && `, ${Math.round(reference / ms)} times faster (target ${wanted})`
  report(measure, `${duration(ms)}${ratio ?? ''}`, reference === undefined ? undefined : reference / ms >= wanted)
}
