import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { describe, expect, onTestFinished, test } from 'vitest'
import { pyodideFolder } from '../../electron/service/simulator/launch'
import { SandboxProcess } from '../../electron/service/simulator/sandbox-process'
import { writeFiles } from '../python/support'
import { TEST_CACHE } from '../support/python'
import { ENTRY, makeSite, play, startSimulator } from './support'

const simulator = startSimulator()
const site = makeSite()
const marker = `${site.base}/tree/marker`
const probe = (filter: string, hosts?: string) => simulator.predict(site.with({ filter, hosts }))

// The second of each pair goes under the shim's own stand-ins, to the C library.
describe('a plugin', () => {
  test.for([`open('${marker}', 'w').write('x')`, `import _io\n_io.open('${marker}', 'w').write('x')`])(
    'cannot write a file: %s',
    async (code) => {
      const { failure } = await probe(`try:\n${code.replace(/^/gm, '  ')}\nexcept OSError:\n  pass\nreturn 'done'`)
      expect([failure?.message, existsSync(marker)]).toEqual(['got done', false])
    },
  )

  test('cannot read a file that it has no business with', async () => {
    const verdict = await probe(`return open('${site.secret}').read()`)
    expect(verdict.outcome).toBe('unknown')
    expect(verdict.unsupported[0]?.text).toContain(site.secret)
    const beneath = await probe(`import _io\nreturn _io.open('${site.secret}').read()`)
    expect(beneath.failure?.message).toContain('No such file')
  })

  test('cannot follow a link out of the tree, to read or to import', async () => {
    writeFiles({ 'private/mine.py': 'TEXT = "the-canary"' }, site.base)
    symlinkSync(site.secret, `${site.base}/tree/link.txt`)
    symlinkSync(`${site.base}/private/mine.py`, `${site.base}/tree/mine.py`)
    const importing = `import sys\nsys.path.append('${site.base}/tree')\nimport mine\nreturn mine.TEXT`
    for (const code of [`return open('${site.base}/tree/link.txt').read()`, importing]) {
      const verdict = await probe(code)
      expect([verdict.outcome, JSON.stringify(verdict).includes('the-canary')]).toEqual(['unknown', false])
    }
  })

  test('can read the tree, the inventory’s folder and a file that the inventory names', async () => {
    writeFiles({ 'tree/a': 'tree ', 'inventory/b': 'inventory ' }, site.base)
    const code = `return ''.join(open(path).read() for path in ['${site.base}/tree/a', '${site.base}/inventory/b', value])`
    for (const given of [site.secret, '{{ inventory_dir | dirname }}/private/secret.txt']) {
      expect((await probe(code, `one given="${given}"\n`)).failure?.message).toBe('got tree inventory the-canary')
    }
  })

  test.for([`import subprocess\nsubprocess.call(['touch', '${marker}'])`, `import os\nos.system('touch ${marker}')`])(
    'cannot start a program: %s',
    async (code) => {
      const { outcome, unsupported } = await probe(code)
      expect([outcome, existsSync(marker)]).toEqual(['unknown', false])
      expect(unsupported[0]?.text).toContain('a program on the control host')
    },
  )

  test('cannot start one through the C library either', async () => {
    const { failure } = await probe(`import posix\nreturn posix.system('touch ${marker}')`)
    expect([failure?.message, existsSync(marker)]).toEqual(['got -1', false])
  })

  test('cannot open a socket', async () => {
    let connections = 0
    const server = createServer((socket) => (connections++, socket.destroy()))
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
    onTestFinished(() => void server.close())
    const { port } = server.address() as AddressInfo
    expect((await probe(`import urllib2\nurllib2.urlopen('http://127.0.0.1:${port}/')`)).outcome).toBe('unknown')
    const beneath = await probe(`import _socket\n_socket.socket().connect(('127.0.0.1', ${port}))`)
    expect(beneath.failure?.message).toContain('Permission denied')
    expect(connections).toBe(0)
  })

  test.for(['js', 'pyodide_js', 'pyodide.code', 'ctypes'])('cannot import %s', async (name) => {
    expect((await probe(`import ${name}`)).outcome).toBe('unknown')
  })

  test('sees only the environment that the request gives it', async () => {
    const request = site.with({ filter: "import os\nreturn [os.environ.get('PATH'), os.getenv('GIVEN')]" })
    const { failure } = await simulator.predict({ ...request, environment: { GIVEN: 'yes' } })
    expect(failure?.message).toBe("got [None, 'yes']")
  })
})

test('lookup("pipe") and local tasks run nothing', async () => {
  const playbook = play(`- debug: msg="{{ lookup('pipe', 'touch ${marker}') }}"
- local_action: command touch ${marker}
- shell: touch ${marker}
  connection: local
- copy: dest=${marker} content=x
  delegate_to: localhost`)
  const verdict = await simulator.predict(site.with({ playbook }))
  expect([verdict.outcome, verdict.resultCount, existsSync(marker)]).toEqual(['pass', 4, false])
})

test('to a tree from someone else, no file exists but its own and the inventory’s', async () => {
  const playbook = play(`- fail: msg="{{ lookup('file', given) }}"`)
  const request = site.with({ playbook, hosts: `one given=${site.secret}\n` })
  expect((await simulator.predict(request)).failure?.message).toBe('the-canary')
  expect(JSON.stringify(await simulator.predict(request, { untrusted: true }))).not.toContain('the-canary')
  expect((await simulator.predict(site.with(), { untrusted: true })).failure?.message).toBe('got 1')
})

test('the process finds itself confined, and has no environment', async () => {
  const setup = { pyodide: pyodideFolder(), cache: `${TEST_CACHE}/python`, untrusted: false }
  const child = new SandboxProcess(ENTRY, setup)
  onTestFinished(() => child.stop())
  expect(await child.started).toBe(true)
  if (process.platform === 'linux') expect(readFileSync(`/proc/${child.pid}/environ`, 'utf8')).toBe('')
})
