import { expect, onTestFinished, test } from 'vitest'
import { Simulator } from '../../electron/service/simulator'
import { BUILD } from '../e2e/support/launcher'
import { duration, memoryOf, report, run, timed, watched } from './measure'
import { openWorkspace } from './service'
import { INVENTORIES, ownFolders, phasecast, PLAYBOOK, saved, scratch, withHosts } from './subjects'

const size = (megabytes: number) => `${megabytes.toFixed(0)} MB`

test('100 to 1,000 hosts', async () => {
  const env = ownFolders()
  const predict = (inventory: string) => phasecast('predict', PLAYBOOK, '-i', saved(inventory))
  await run(predict(INVENTORIES['3 hosts']), { env })
  const hundred = await watched(predict(withHosts(100)), { env })
  const thousand = await watched(predict(withHosts(1000)), { env })
  const ratio = thousand.ms / hundred.ms
  report(
    '100 to 1,000 hosts',
    `${duration(hundred.ms)} to ${duration(thousand.ms)}, ${ratio.toFixed(1)} times (target 12)`,
    ratio <= 12,
  )
  report('  peak memory', `${size(thousand.megabytes)} (target 2,000)`, thousand.megabytes < 2000)
})

test('editing 1,000 hosts', async () => {
  const { pid, predict } = await openWorkspace(withHosts(1000))
  await predict(withHosts(1000))
  for (const name of ['shop', 'mail', 'wiki']) {
    const { ms } = await timed(() => predict(withHosts(1000).replace('apps.', `${name}.`)))
    const peak = memoryOf(pid, 'VmHWM')
    report('An edit with 1,000 hosts', `${duration(ms)}, peak ${size(peak)} (target 2,000)`, peak < 2000)
  }
})

test('2,000 hosts', async () => {
  const simulator = new Simulator({ entry: `${BUILD}/simulator.cjs`, cacheFolder: scratch() })
  onTestFinished(() => simulator.close())
  const request = { playbook: PLAYBOOK, inventories: [saved(withHosts(2000))], controlHost: 'here' as const }
  let [heard, silence] = [0, 0]
  function onProgress() {
    silence = Math.max(silence, performance.now() - (heard || Infinity))
    heard = performance.now()
  }
  const { value, ms } = await timed(() => simulator.predict(request, { onProgress }))
  expect(value.outcome).toBe('pass')
  report('2,000 hosts', `${duration(ms)}, peak ${size(memoryOf(simulator.pid!, 'VmHWM'))}`, true)
  report('  the longest wait for progress', duration(silence))

  const { pid } = simulator
  const wait = Math.round(ms / 10)
  const cancelled = await timed(() =>
    expect(simulator.predict(request, { signal: AbortSignal.timeout(wait) })).rejects.toThrow(),
  )
  report('  cancelled, with the process kept, within', duration(cancelled.ms - wait), memoryOf(pid!, 'VmRSS') > 0)
})
