// usage: npm run renew:recordings
// Records real runs of the lab installer into fixtures/recordings, with the ansible-playbook on PATH.
import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'

const project = resolve(import.meta.dirname, '..')
const fixtures = join(project, 'fixtures')

/** Each inventory, with the status that Ansible must end with. */
const RUNS = { lab: 0, 'broken-hosted': 2, 'broken-health': 2 }

/** What would tell of the machine that made a recording. */
const withoutThisMachine = (text, scratch) =>
  text
    .replaceAll(scratch, '/srv')
    .replace(/("ansible_python_interpreter": ?)"[^"]*"/g, '$1"/usr/bin/python3"')
    .replace(/("(?:owner|group|pw_name|gr_name)": ?)"[^"]*"/g, '$1"root"')
    .replace(/("[ug]id": ?)\d+/g, (_, key) => `${key}0`)

function record(name, scratch) {
  const [inventory, recording] = [join(scratch, name), join(scratch, `${name}.jsonl`)]
  cpSync(join(fixtures, 'inventories', name), inventory, { recursive: true, filter: (path) => !path.endsWith('.lab') })
  const env = {
    ...process.env,
    ANSIBLE_CALLBACK_PLUGINS: join(project, 'recorder'),
    ANSIBLE_LOCAL_TEMP: join(scratch, 'tmp'),
    ANSIBLE_REMOTE_TEMP: join(scratch, 'tmp'),
    PHASECAST_RECORDING: recording,
    PYTHONDONTWRITEBYTECODE: '1',
  }
  const args = ['-i', join(inventory, 'hosts'), 'playbooks/deploy_cluster.yml']
  const run = spawnSync('ansible-playbook', args, { cwd: join(scratch, 'installer'), env, encoding: 'utf8' })
  if (run.status !== RUNS[name])
    throw run.error ?? new Error(`${name} ended with ${run.status}:\n${run.stdout}${run.stderr}`)
  return withoutThisMachine(readFileSync(recording, 'utf8'), scratch)
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'phasecast-')))
try {
  cpSync(join(fixtures, 'lab'), join(scratch, 'installer'), { recursive: true })
  mkdirSync(join(fixtures, 'recordings'), { recursive: true })
  for (const name of Object.keys(RUNS))
    writeFileSync(join(fixtures, 'recordings', `${name}.jsonl`), record(name, scratch))
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
