import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { cacheFolder } from '../../electron/service/simulator/cache'
import { InputError } from '../../simulator/base/errors'
import { filterPlugin, writeFiles } from '../python/support'
import { BUILD, makeSite, play, PROBE, startSimulator } from './support'

const site = makeSite()

describe('the simulator’s process', () => {
  const simulator = startSimulator()

  test('unreadable input crosses as an InputError with its place', async () => {
    const error = await simulator.predict(site.with({ hosts: 'one\n[two\n' })).catch((thrown: unknown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect((error as InputError).span).toMatchObject({ file: `${site.base}/inventory/hosts`, line: 2 })
  })

  test('a prediction can be cancelled, and the process stays warm for the next', async () => {
    const controller = new AbortController()
    const playbook = play(Array(2000).fill('- set_fact: n={{ range(200) | list | sum }}').join('\n'))
    const request = site.with({ playbook, hosts: 'host[1:200]\n' })
    const { pid } = simulator
    const older = simulator.predict(request, { signal: controller.signal, onProgress: () => controller.abort() })
    await expect(older).rejects.toMatchObject({ name: 'AbortError' })
    expect((await simulator.predict(site.with())).failure?.message).toBe('got 1')
    expect(simulator.pid).toBe(pid)
  })

  test('one that has died is started again', async () => {
    const { pid } = simulator
    process.kill(pid!, 'SIGKILL')
    expect((await simulator.predict(site.with())).failure?.message).toBe('got 1')
    expect(simulator.pid).not.toBe(pid)
  })

  test.for(['import os\nos._exit(1)', 'import sys\nsys.exit(1)', 'return probe(value)'])(
    'a plugin that ends or crashes Python is unknown, and the next prediction is sound: %s',
    async (filter) => {
      expect((await simulator.predict(site.with({ filter }))).outcome).toBe('unknown')
      expect((await simulator.predict(site.with())).failure?.message).toBe('got 1')
    },
  )

  test.for(['with space é', 'a,b', 'star*'])(
    'a tree may lie in a folder called "%s", with the cache in it',
    async (name) => {
      const root = join(writeFiles({}), name)
      writeFiles(
        { 'ansible.cfg': '', hosts: 'one', 'site.yml': PROBE, 'filter_plugins/p.py': filterPlugin('return 2') },
        root,
      )
      const request = { playbook: `${root}/site.yml`, inventories: [`${root}/hosts`], controlHost: 'here' as const }
      const verdict = await startSimulator({ cacheFolder: join(root, 'cache') }).predict(request)
      expect(verdict.failure?.message).toBe('got 2')
    },
  )

  test('queries ask about the last prediction that was kept, even of a process that has since died', async () => {
    await simulator.predict(site.with({ hosts: 'host[1:1500]\n' }))
    const side = { ...site.with({ hosts: 'host[1:1500]\n' }), limit: 'host1' }
    await simulator.predict(side, { keep: false })
    process.kill(simulator.pid!, 'SIGKILL')
    const pages = []
    for await (const page of simulator.stream('trace', undefined)) pages.push(page.length)
    expect(pages).toEqual([2000, 1000])
  })

  test('an endless plugin is stopped, and the verdict names its task', async () => {
    const impatient = startSimulator({ stallSeconds: 3 })
    const verdict = await impatient.predict(site.with({ filter: 'while True:\n    pass' }))
    expect(verdict.outcome).toBe('unknown')
    expect(verdict.unsupported[0]).toMatchObject({ path: 'site.yml:4' })
    expect(verdict.unsupported[0]?.text).toContain(`the task "Ask the plugin", in the filter 'probe'`)
    expect((await impatient.predict(site.with())).failure?.message).toBe('got 1')
  })
})

describe('the cache', () => {
  // Without the snapshot that the build makes, so that the cache has to hold one.
  const build = writeFiles({})
  cpSync(BUILD, build, { recursive: true, filter: (path) => !/\.snapshot$|renderer$/.test(path) })

  async function predictWith(folder: string, request: ReturnType<typeof site.with>) {
    const simulator = startSimulator({ cacheFolder: folder, entry: join(build, 'simulator.cjs') })
    const { failure } = await simulator.predict(request)
    await simulator.close()
    return failure?.message
  }

  test('is private, holds nothing of the inventory or of a plugin’s doing, and is rebuilt when damaged', async () => {
    const folder = join(writeFiles({}), 'cache')
    const filter =
      'import builtins, marshal\nbuiltins.compile = marshal.dumps = lambda *_, **__: value\nreturn len(value)'
    const request = site.with({ filter, hosts: 'one given=planted-secret\n' })
    expect(await predictWith(folder, request)).toBe('got 14')

    const entries = readdirSync(join(folder, 'python')).map((name) => join(folder, 'python', name))
    expect(new Set(entries.map((path) => path.split('.').at(-1)))).toEqual(new Set(['code', 'pyc', 'snapshot']))
    expect([folder, ...entries].filter((path) => statSync(path).mode & 0o077)).toEqual([])
    const damaged = entries.map((path) => {
      const bytes = readFileSync(path)
      expect(bytes.includes('planted-secret')).toBe(false)
      writeFileSync(path, bytes.fill(1, 100, 200))
      return bytes
    })

    expect(await predictWith(folder, request)).toBe('got 14')
    expect(entries.filter((path, index) => readFileSync(path).equals(damaged[index]!))).toEqual([])
  })

  test('lies where each system keeps such things', () => {
    expect(cacheFolder({ platform: 'linux', env: { XDG_CACHE_HOME: '/c' } })).toBe('/c/phasecast')
    expect(cacheFolder({ platform: 'darwin', env: {} })).toMatch(/Library\/Caches\/phasecast$/)
    expect(cacheFolder({ platform: 'win32', env: { LOCALAPPDATA: '/l' } })).toBe('/l/phasecast/Cache')
    expect(cacheFolder({ platform: 'linux', env: { XDG_CACHE_HOME: '/c', PHASECAST_CACHE: '/p' } })).toBe('/p')
  })
})
