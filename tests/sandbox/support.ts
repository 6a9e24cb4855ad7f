import { join, resolve } from 'node:path'
import { afterAll } from 'vitest'
import { Simulator, type SimulatorOptions } from '../../electron/service/simulator'
import { filterPlugin, writeFiles } from '../python/support'
import { TEST_CACHE } from '../support/python'

/** `npm test` builds into dist/. */
export const BUILD = resolve(process.env.PHASECAST_BUILD ?? join(import.meta.dirname, '../../dist'))
export const ENTRY = join(BUILD, 'simulator.cjs')

const started: Simulator[] = []
afterAll(() => Promise.all(started.map((simulator) => simulator.close())))

export function startSimulator(options: SimulatorOptions = {}) {
  started.push(new Simulator({ entry: ENTRY, cacheFolder: TEST_CACHE, ...options }))
  return started.at(-1)!
}

export const play = (tasks: string) =>
  `- hosts: all\n  gather_facts: false\n  tasks:\n${tasks.replace(/^/gm, '    ')}\n`

/** The play fails with whatever the filter gives, so that the verdict shows it. */
export const PROBE = play(`- name: Ask the plugin
  set_fact: { got: "{{ given | default(0) | probe }}" }
- fail: { msg: "got {{ got }}" }
  when: got != None`)

/** A tree and an inventory in sibling folders, with a third beside them that is none of their business. */
export function makeSite() {
  const base = writeFiles({ 'tree/ansible.cfg': '', 'private/secret.txt': 'the-canary' })
  const request = {
    playbook: `${base}/tree/site.yml`,
    inventories: [`${base}/inventory/hosts`],
    controlHost: 'here' as const,
  }
  return {
    base,
    secret: `${base}/private/secret.txt`,
    /** Rewrites the site, and gives the request for it. */
    with({ filter = 'return 1', playbook = PROBE, hosts = 'one\n' } = {}) {
      const files = { 'tree/filter_plugins/probe.py': filterPlugin(filter), 'tree/site.yml': playbook }
      writeFiles({ ...files, 'inventory/hosts': hosts }, base)
      return request
    },
  }
}
