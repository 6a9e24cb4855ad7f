import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyFix, inventoryAsItIs } from '../../electron/cli/apply-fix'
import { WRAPPER } from '../../electron/service/runs/control-host'
import { recordingOf } from '../../electron/service/runs/history'
import { errorIn } from '../../electron/service/runs/settle'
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

test.for(['ERROR! no such role\n', '[ERROR]: Task failed: ignored\n[ERROR]: no such role\nOrigin: site.yml:1\n'])(
  'an error outside any task is read from %j',
  (output) => expect(errorIn(writeTree({ 'output.log': output }))).toBe('no such role'),
)

test('a fix leaves a file alone that was saved while the fix was worked out', () => {
  const file = join(writeTree({ hosts: 'web1\n' }), 'hosts')
  const asRead = inventoryAsItIs([file])
  writeFileSync(file, '# mine\nweb1\n')
  const fix = { title: 'Rename', edits: [{ file, offset: 0, remove: 3, insert: 'db' }] }
  expect(() => applyFix(fix, asRead)).toThrow(/changed meanwhile/)
  expect(readFileSync(file, 'utf8')).toBe('# mine\nweb1\n')
})

test("an attempt's recording that is cut off in its first line is not used, so the workspace still predicts", () => {
  const sample = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'))
  const [whole, cut] = [sample, sample.subarray(0, 30)].map((bytes) => writeTree({ 'recording.jsonl': bytes }))
  expect([whole, cut].map((folder) => recordingOf({ folder }))).toEqual([join(whole!, 'recording.jsonl'), undefined])
})
