// All else that users call. These have no targets: they are here to show what has become slow.
import { join } from 'node:path'
import { test } from 'vitest'
import { duration, report, run, skipWithout, timed } from './measure'
import { openWorkspace } from './service'
import { INVENTORIES, NO_SHARED, ownFolders, phasecast, PLAYBOOK, saved, scratch, SHARED, withHosts } from './subjects'

const SIZES = Object.entries({ '3 hosts': INVENTORIES['3 hosts'], '1,000 hosts': withHosts(1000) })

async function time<T>(measure: string, work: () => Promise<T>) {
  const { value, ms } = await timed(work)
  report(measure, duration(ms))
  return value
}

test.each(SIZES)('calls of the window, %s', async (size, inventory) => {
  const env = ownFolders()
  await run(phasecast('predict', PLAYBOOK, '-i', saved(INVENTORIES['3 hosts'])), { env })
  const { query, predict } = await time(`Starting the service with a workspace, ${size}`, () =>
    openWorkspace(inventory, env),
  )
  const { verdict } = await time('  its first verdict', () => predict(inventory))
  const page = (search: string) => ({ filter: { search, skipped: true }, start: 0, end: 100 })
  const done = verdict.phases.slice(0, 4).map(({ id }: { id: string }) => id)
  const before = { extraVars: ['openshift_master_default_subdomain=old.example.com'] }
  const calls: [string, string, unknown?][] = [
    ['the first hover', 'variable', { name: 'openshift_release' }],
    ['hover', 'variable', { name: 'openshift_deployment_type' }],
    ['completion', 'completions'],
    ['the hosts table', 'hosts'],
    ['the list of tasks', 'task-results', page('')],
    ['searching the tasks', 'task-results', page('docker')],
    ['the packing list', 'packing', {}],
    ['what an edit means', 'impact', { completed: [{ ...before, phases: done }], done, runs: [] }],
  ]
  for (const [label, name, params] of calls) await time(`  ${label}`, () => query(name, params))
  const broken = await time('  an edit that fails', () => predict(inventory.replace('type=origin', 'type=orign')))
  const { fixes, path } = broken.verdict.failure
  if (fixes[0]) await time('  checking its fix', () => query('check-fix', { fix: fixes[0], subject: path }))
})

test.each(SIZES)('commands, %s', async (size, inventory) => {
  const [env, folder] = [ownFolders(), scratch()]
  await run(phasecast('predict', PLAYBOOK, '-i', saved(INVENTORIES['3 hosts'])), { env })
  const subject = [PLAYBOOK, '-i', saved(inventory)]
  const bundle = join(folder, 'site.phasecast')
  const commands = {
    'predict --trace': ['predict', ...subject, '--trace', join(folder, 'trace.jsonl')],
    'predict --format html': ['predict', ...subject, '--format', 'html'],
    'bundle export': ['bundle', 'export', ...subject, '-o', bundle],
    'bundle open': ['bundle', 'open', bundle],
  }
  for (const [label, args] of Object.entries(commands))
    await time(`phasecast ${label}, ${size}`, () => run(phasecast(...args), { env }))
})

test('the run diff', async (context) => {
  skipWithout(context, NO_SHARED)
  const { call } = await openWorkspace(INVENTORIES['3 hosts'])
  const runs = ['001', '019'].map((name) => ({ path: join(SHARED, 'logs', name, 'run.log'), index: 0 }))
  await time('Comparing two logs of 1 MB', () => call('playback.compare', runs))
})
