import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Unsupported } from '../../simulator/base/errors'
import { dict, fromJs, toJs, Undefined, type Dict } from '../../simulator/values'
import { actionContext, moduleHost, openTree, templateContext, Watched } from './support'

const INSTALLERS = process.env.PHASECAST_INSTALLERS ?? ''
const RELEASES = { '1.2': '2.2.1', '3.7': '2.4.6', '3.9': '2.4.6', '3.10': '2.4.6', '3.11': '2.9.13' }

const FACTS = {
  ansible_default_ipv4: { address: '10.0.0.5' },
  ansible_fqdn: 'm.example.com',
  ansible_nodename: 'm.example.com',
  ansible_product_name: 'KVM',
  ansible_product_version: '1',
  ansible_virtualization_type: 'kvm',
  ansible_virtualization_role: 'guest',
  ansible_system_vendor: 'Red Hat',
  ansible_bios_vendor: 'SeaBIOS',
  ansible_distribution: 'RedHat',
  ansible_distribution_version: '7.6',
  ansible_pkg_mgr: 'yum',
}

/** Links are left out, since `roles` links lead back up the tree. */
const pythonFiles = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    return entry.isDirectory() ? pythonFiles(path) : entry.isFile() && path.endsWith('.py') ? [path] : []
  })

describe.for(Object.entries(RELEASES))('openshift-ansible %s', ([release, version]) => {
  const root = join(INSTALLERS, release)
  const inFolder = (name: string) => pythonFiles(root).filter((path) => basename(dirname(path)) === name)
  const check = (name: string, body: (python: Awaited<ReturnType<typeof openTree>>) => void) =>
    test(name, async ({ skip }) => {
      if (!INSTALLERS || !existsSync(root)) skip(`PHASECAST_INSTALLERS does not name a folder that holds ${release}`)
      body(await openTree(root, { version }))
    })
  const failureOf = (work: () => unknown) => {
    try {
      return void work()
    } catch (error) {
      return error instanceof Unsupported ? error.what : undefined
    }
  }

  check('every filter file loads', (python) => {
    const problems = inFolder('filter_plugins').flatMap((path) => {
      const functions = (python as never as Record<string, (...args: string[]) => [string, never][]>).functionsOf!
      const found = functions.call(python, 'filter', path)
      const use = found.at(-1)![1] as (...args: unknown[]) => unknown
      return failureOf(() => use(new Undefined('x'), [], new Map(), templateContext())) ?? []
    })
    expect(problems).toEqual([])
  })

  check('every action plugin and lookup runs', (python) => {
    const context = () => actionContext({ hostvars: new Watched({}), groups: {} })
    const name = (path: string) => basename(path, '.py')
    const problems = [
      ...inFolder('action_plugins').map((path) => () => python.action(name(path), [dirname(path)])!(context())),
      ...inFolder('lookup_plugins').map(
        (path) => () => python.lookup(name(path), [dirname(path)])!([], new Map(), context()),
      ),
    ].flatMap((work) => failureOf(work) ?? [])
    expect(problems).toEqual([])
  })

  check('every oc_ module refuses an argument that it does not have', (python) => {
    for (const path of inFolder('library').filter((path) => /\/(oc_|yedit|openshift_facts)/.test(path))) {
      const name = basename(path, '.py')
      const refusal = python.checkArguments({ name, path, args: dict({ nonsense: 1 }), checkMode: false })
      expect(refusal?.get('msg'), name).toMatch(`Unsupported parameters for (${name}) module: nonsense`)
    }
  })

  check('openshift_facts runs whole, and finds its facts again the second time', (python) => {
    const path = join(root, 'roles/openshift_facts/library/openshift_facts.py')
    const host = moduleHost({}, FACTS, 'm.example.com\n')
    const run = (local: object) => {
      const args = {
        role: 'common',
        local_facts: local,
        ...(!['1.2', '3.7'].includes(release) && { system_facts: FACTS }),
      }
      return python.run({ name: 'openshift_facts', path, args: fromJs(args) as Dict, checkMode: false }, host)
    }
    run({ deployment_type: 'origin', public_hostname: 'console.example.com' })
    const outcome = run({})
    expect(outcome.kind === 'finished' ? toJs(outcome.result) : outcome).toMatchObject({
      ansible_facts: { openshift: { common: { ip: '10.0.0.5', public_hostname: 'console.example.com' } } },
    })
  })
})
