import { test } from 'vitest'
import { report, run } from './measure'
import { INSTALLERS, PROJECT } from './subjects'

test('the window', async () => {
  const env = { ...process.env, PHASECAST_BENCH: '1', PHASECAST_INSTALLERS: INSTALLERS }
  const output = await run(['npx', 'playwright', 'test', '--project', 'browser'], { cwd: PROJECT, env })
  for (const [, label, ms] of output.matchAll(/^(.+): longest of \d+ tasks ([\d.]+) ms/gm)) {
    report(`Longest frame, ${label}`, `${ms} ms (target 50)`, Number(ms) <= 50)
  }
})
