import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { whyNoElectron } from '../e2e/support/display'
import { writeTree } from '../support/simulate'
import { addDependencies, builtProject, CHECKOUT } from './project'

/** In a network namespace of its own, which has nothing but loopback. */
const offline = (...command) =>
  spawnSync('unshare', ['-rn', 'sh', '-c', 'PATH=$PATH:/usr/sbin ip link set lo up && exec "$@"', 'sh', ...command], {
    encoding: 'utf8',
    timeout: 240_000,
  })

test(
  'the packaged app predicts and opens a terminal with no network, Node or Python',
  { timeout: 360_000 },
  ({ skip }) => {
    skip(whyNoElectron() !== undefined, whyNoElectron())
    skip(
      offline('xvfb-run', '--help').status !== 0,
      'Cutting the network off takes unshare, ip, xvfb-run and the right to make a namespace.',
    )
    const project = builtProject()
    addDependencies(project)
    const packaged = spawnSync(process.execPath, [join(CHECKOUT, 'scripts/package.js'), 'dir', '--project', project], {
      encoding: 'utf8',
    })
    expect(packaged.status, packaged.stdout + packaged.stderr).toBe(0)

    const folder = readdirSync(join(project, 'release')).find((name) => name.endsWith('-unpacked'))
    const smoke = [
      process.execPath,
      join(import.meta.dirname, 'smoke.js'),
      join(project, 'release', folder, 'phasecast'),
      writeTree({}),
    ]
    const { stdout, stderr } = offline('xvfb-run', '-a', ...smoke)
    expect(stdout.trim().split('\n'), stderr).toEqual([
      'The install should pass',
      'Hosted Install will fail',
      'no node, no python3',
      'exit 0',
    ])
  },
)
