// usage: node scripts/setup.js [--test-tools]
// Installs the npm packages where they are missing or out of date and, if asked, the programs that the tests drive.
import { spawnSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

const project = resolve(import.meta.dirname, '..')

/** Each program, with the Debian packages that bring it. */
const TEST_TOOLS = {
  'ansible-playbook': ['ansible-core'],
  'ansible-community': ['ansible'],
  chromium: ['chromium', 'fonts-dejavu-core'],
  flake8: ['flake8'],
  ip: ['iproute2'],
  ssh: ['openssh-client'],
  sshd: ['openssh-server'],
  'xvfb-run': ['xvfb', 'xauth'],
}

const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
const isInstalled = (program) => folders.some((folder) => existsSync(join(folder, program)))
const changedAt = (path) => statSync(join(project, path), { throwIfNoEntry: false })?.mtimeMs ?? 0

function run(command) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  const { status } = spawnSync(command, { cwd: project, env, shell: true, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

function installTestTools() {
  const missing = Object.entries(TEST_TOOLS).flatMap(([program, packages]) => (isInstalled(program) ? [] : packages))
  if (missing.length === 0) return
  const install = `apt-get install -y --no-install-recommends ${missing.join(' ')}`
  if (process.getuid?.() === 0 && isInstalled('apt-get')) run(`apt-get update -qq && ${install} -qq`)
  else console.warn(`The tests that need a missing program will be skipped. On Debian, run: sudo ${install}`)
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --global=false')
}
if (process.argv.includes('--test-tools')) installTestTools()
