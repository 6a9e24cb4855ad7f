import { test } from 'vitest'
import { duration, median, memoryOf, report, timed } from './measure'
import { openWorkspace } from './service'
import { editsOf, INVENTORIES, reportAgainstReference } from './subjects'

const PASSING_EDITS = 60

test.each(Object.entries(INVENTORIES))('edit to verdict, %s', async (name, inventory) => {
  const { predict } = await openWorkspace(inventory)
  await predict(inventory)
  const edit = editsOf(inventory)
  const [passing, failing]: [number[], number[]] = [[], []]
  while (passing.length < PASSING_EDITS) {
    const text = edit()
    const { value, ms } = await timed(() => predict(text))
    if (value.verdict) (value.verdict.failure ? failing : passing).push(ms)
  }
  await reportAgainstReference(`Edit to verdict, ${name}`, name, median(passing), 200)
  report('  the slowest of those', duration(Math.max(...passing)))
  if (failing.length > 0) report(`  ${failing.length} edits that fail`, duration(median(failing)))
})

test('growth over 1,000 edits', async () => {
  const inventory = INVENTORIES['3 hosts']
  const { pid, predict } = await openWorkspace(inventory)
  const edit = editsOf(inventory)
  const sizes = []
  for (let count = 0; count < 1000; count++) {
    await predict(edit())
    sizes.push(memoryOf(pid, 'VmRSS'))
  }
  // The first edits load parts of the tree that the inventory had no need of.
  const [early, late] = [median(sizes.slice(200, 400)), median(sizes.slice(800))]
  report(
    'The service and its simulator over 1,000 edits',
    `${early.toFixed(0)} MB, then ${late.toFixed(0)} MB`,
    late < 1.1 * early,
  )
})
