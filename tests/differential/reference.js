// usage: node tests/differential/reference.js FIRST_SEED LAST_SEED [--reference-only]
// Compares verdicts with real Ansible's on stand-in hosts, for seeded edits of openshift-ansible 3.11 inventories.
// It needs ../shared, ../installers and root. Real Ansible's answers are kept in out/differential.
import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { examplesIn, randomEdit, seeded } from './random-edit.js'

const project = resolve(import.meta.dirname, '../..')
const shared = resolve(project, '../shared')
const tree = resolve(project, '../installers/3.11')
const work = join(project, 'out/differential')
const PLAYBOOK = 'playbooks/deploy_cluster.yml'
const BASES = [
  'valid-small',
  'valid-small',
  'valid-small',
  'valid-small',
  'valid-metrics-logging',
  'valid-glusterfs',
  'valid-ha-disconnected',
]

const read = (...path) => readFileSync(join(...path), 'utf8')
const examples = examplesIn(read(tree, 'inventory/hosts.example'))
const python = join(execFileSync(join(shared, 'tools/old-ansible'), ['2.9.13'], { encoding: 'utf8' }).trim(), 'python')

const describe = ({ failure }) =>
  failure ? `fails in ${failure.phase} at ${failure.path} on ${failure.hosts}` : 'no failure'

function realVerdict(folder) {
  const env = {
    ...process.env,
    STANDIN_PYTHON: python,
    STANDIN_RELEASE: '3.11',
    STANDIN_CACHE: join(work, 'templates'),
  }
  if (!existsSync(join(folder, 'verdict.json'))) {
    spawnSync(join(shared, 'reference/ansible-standin'), [folder, tree, PLAYBOOK, '-i', join(folder, 'hosts')], { env })
  }
  const verdict = JSON.parse(read(folder, 'verdict.json'))
  return verdict.results === 0 ? 'refused' : describe(verdict)
}

function ourVerdict(folder) {
  const command = join(process.env.PHASECAST_BUILD ?? join(project, 'dist'), 'phasecast.cjs')
  const args = [
    command,
    'predict',
    join(tree, PLAYBOOK),
    '-i',
    join(folder, 'hosts'),
    '--json',
    '--ansible-version',
    '2.9.13',
  ]
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  writeFileSync(join(folder, 'ours.json'), stdout)
  return status === 2 ? 'refused' : status === 3 ? 'unknown' : describe(JSON.parse(stdout))
}

const [first, last] = process.argv.slice(2).map(Number)
let agreed = 0
for (let seed = first; seed <= last; seed++) {
  const pick = seeded(seed)
  const folder = join(work, String(seed))
  mkdirSync(folder, { recursive: true })
  writeFileSync(
    join(folder, 'hosts'),
    randomEdit(read(shared, 'cases/installer', pick(BASES), 'hosts'), examples, pick),
  )
  const real = realVerdict(folder)
  if (process.argv.includes('--reference-only')) continue
  const ours = ourVerdict(folder)
  if (ours === real) agreed++
  else console.log(`seed ${seed}\n  Ansible:   ${real}\n  Phasecast: ${ours}`)
}
console.log(`${agreed} of ${last - first + 1} agree`)
