import { expect, test } from 'vitest'
import { duration, median, medianOf, report, run, timed, watched } from './measure'
import { editsOf, INVENTORIES, NO_SHARED, oldAnsible, ownFolders, phasecast, PLAYBOOK } from './subjects'
import { reportAgainstReference, saved, TREE } from './subjects'

const SMALL = INVENTORIES['3 hosts']
const predict = (hosts: string) => phasecast('predict', PLAYBOOK, '-i', hosts)

test('a whole process', async () => {
  const env = ownFolders()
  await run(predict(saved(SMALL)), { env })
  const ansible = NO_SHARED ? undefined : await oldAnsible('ansible-playbook')
  const edit = editsOf(SMALL)
  const [ours, theirs]: [number[], number[]] = [[], []]
  while (ours.length < 7) {
    const hosts = saved(edit())
    const { value, ms } = await timed(() => run(predict(hosts), { env, codes: [0, 1, 2, 3] }))
    if (!/^(PASS|AT.RISK)/.test(value)) continue
    ours.push(ms)
    if (ansible)
      theirs.push((await timed(() => run([ansible, '--syntax-check', PLAYBOOK, '-i', hosts], { cwd: TREE }))).ms)
  }
  const share = ansible ? median(ours) / median(theirs) : undefined
  const against = share ? `, ${share.toFixed(2)} of --syntax-check's ${duration(median(theirs))} (target 0.5)` : ''
  report(
    'A whole process, on an unseen inventory',
    `${duration(median(ours))}${against}`,
    share ? share <= 0.5 : undefined,
  )

  const { megabytes, value } = await watched(predict(saved(SMALL)), { env })
  expect(value).toMatch(/^PASS/)
  report('  its peak memory, with its child', `${megabytes.toFixed(0)} MB (target 500)`, megabytes < 500)
})

test('the first prediction', async () => {
  const ms = await medianOf(3, () => run(predict(saved(SMALL)), { env: ownFolders() }))
  await reportAgainstReference('The first prediction on a machine', '3 hosts', ms, 10)
})
