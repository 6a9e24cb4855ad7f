import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { WRAPPER } from '../../electron/service/runs/control-host'
import { writeTree } from '../support/simulate'

test('a run goes on when its output can no longer be kept, and its status is', () => {
  const command = `set -- sh -c 'yes | head -n 100000 && echo the end && exit 7'`
  const folder = join(writeTree({ '1/attempt.sh': WRAPPER, '1/command.sh': command }), '1')
  // Past this size a write fails, as on a full disk, which sends no signal.
  const script = `trap '' XFSZ; ulimit -f 16; exec sh "$0/attempt.sh" run "$0"`
  const { status, stdout } = spawnSync('sh', ['-c', script, folder], { encoding: 'utf8' })
  expect([status, readFileSync(join(folder, 'exit'), 'utf8')]).toEqual([7, '7\n'])
  expect(stdout).toMatch(/is full. The run goes on[^]*the end/)
})
