import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AnsibleError, UndefinedError, Unsupported } from '../../simulator/base/errors'
import { Memory } from '../../simulator/python/memory'
import { dict, dumpJson, fromJs, PyFloat, pyRepr, toJs, tuple, Undefined, Unknown } from '../../simulator/values'
import type { Dict, LazyMapping, Value } from '../../simulator/values'
import { actionContext, actionPlugin, filterPlugin, openTree, templateContext, Watched, writeFiles } from './support'

async function filterOf(body: string, { head = '', version = '2.9.13', files = {}, context = {} } = {}) {
  const root = writeFiles({ 'filter_plugins/probe.py': filterPlugin(body, head), ...files })
  const filter = (await openTree(root, { version })).filter('probe', [join(root, 'filter_plugins')])!
  return (input: Value = null, ...args: Value[]) => filter(input, args, new Map(), templateContext(context))
}

async function actionOf(body: string) {
  const root = writeFiles({ 'action_plugins/probe.py': actionPlugin(body) })
  const action = (await openTree(root)).action('probe', [join(root, 'action_plugins')])!
  return (variables: Record<string, unknown>, more = {}) => action(actionContext(variables, more))
}

function thrownBy(work: () => unknown) {
  try {
    return work()
  } catch (error) {
    return error
  }
}

describe('values', () => {
  test('any data comes back from Python as it went in', async () => {
    const same = await filterOf('return value')
    fc.assert(
      fc.property(fc.jsonValue(), (data) => dumpJson(same(fromJs(data))) === dumpJson(fromJs(data))),
      { seed: 1, numRuns: 300 },
    )
  })

  test('floats, large numbers, tuples, odd keys and their order are kept', async () => {
    const value: Dict = new Map<Value, Value>([
      ['2', new PyFloat(1)],
      [1, 2n ** 70n],
      ['$', tuple(['x'.repeat(1000), new PyFloat(Infinity)])],
    ])
    expect(pyRepr((await filterOf('return value'))(value))).toBe(pyRepr(value))
    expect((await filterOf('return repr(value)'))(value)).toBe(pyRepr(value))
  })

  test('a plugin that changes its argument changes no one else’s', async () => {
    const grow = await filterOf('value.append(args[0])\nreturn len(value)')
    const list = Array<Value>(500).fill('long enough to be shared')
    expect([grow(list, 1), grow(list, 2), list.length]).toEqual([501, 501, 500])
  })

  test('of a lazy mapping, only what is asked for is read', async () => {
    const first = new Watched({ ip: '1', other: 2 })
    const hosts = new Watched({ a: first, b: new Watched({ ip: '2' }) })
    expect((await filterOf("return isinstance(value, dict) and value['a']['ip']"))(hosts)).toBe('1')
    expect([hosts.read, first.read]).toEqual([['a'], ['ip']])
  })

  test('a host’s variables are a dict before Ansible 2.6, and only a mapping from then on', async () => {
    const host = new Watched({ ip: '1' })
    const hostvars = Object.assign(new Watched({ a: host }), { typeName: 'HostVars' })
    const body = "return [isinstance(value['a'], dict), value['a'].get('ip'), value['a']]"
    expect((await filterOf(body, { version: '2.5.2' }))(hostvars)).toEqual([true, '1', host])
    expect((await filterOf(body, { version: '2.7.10' }))(hostvars)).toEqual([false, '1', host])
  })

  test('lazy mappings merge without being read, and can be written as JSON', async () => {
    const [first, second] = [new Watched({ a: 1, b: 1 }), new Watched({ b: 2 })]
    const merged = (await filterOf("m = value.copy()\nm.update(args[0])\nm['c'] = 3\nreturn m"))(first, second)
    expect([...first.read, ...second.read]).toEqual([])
    expect(['a', 'b', 'c'].map((key) => (merged as LazyMapping).get(key))).toEqual([1, 2, 3])
    expect((await filterOf('import json\nreturn json.dumps(value)'))(first)).toBe('{"a": 1, "b": 1}')
  })
})

describe('errors', () => {
  test('an error of the plugin keeps its class and message', async () => {
    const fail = await filterOf("raise errors.AnsibleFilterError('|failed')", { head: 'from ansible import errors' })
    expect(thrownBy(fail)).toEqual(new AnsibleError('|failed', 'AnsibleFilterError'))
  })

  test('using an undefined value is Jinja’s error, and testing for one is not', async () => {
    const missing = new Undefined("'x' is undefined")
    const use = await filterOf("return value.split(',')")
    expect(thrownBy(() => use(missing))).toBeInstanceOf(UndefinedError)
    expect((await filterOf('import jinja2\nreturn isinstance(value, jinja2.Undefined)'))(missing)).toBe(true)
  })

  test.for([
    ['import netaddr', '', 'netaddr'],
    ['from ansible.utils.hashing import md5', '', 'ansible.utils.hashing'],
    ['from ansible import constants', 'constants.DEFAULT_FORKS', 'DEFAULT_FORKS'],
    ['try:\n    import boto3\nexcept ImportError:\n    pass', "raise Exception('boto3 is required')", 'boto3'],
    ['print "two"', '', 'probe.py:1'],
  ])('what the shim lacks is named, and is no failure: %s', async ([head, body, named]) => {
    const error = thrownBy(await filterOf(body || 'pass', { head }))
    expect(error).toBeInstanceOf(Unsupported)
    expect((error as Unsupported).what).toContain(named)
  })

  test('a filter that the tree does not have is not found, even beside a file that does not load', async () => {
    const root = writeFiles({ 'f/probe.py': filterPlugin('pass', 'import netaddr') })
    expect((await openTree(root)).filter('default', [join(root, 'f'), join(root, 'absent')])).toBeUndefined()
  })
})

describe('Python 2', () => {
  test.for([
    ["sorted({'a': 1}.iteritems())", "[('a', 1)]"],
    ["isinstance('a', basestring) and unicode('é', 'utf-8').decode()", "'é'"],
    ["LooseVersion('3.9.0-rc') > LooseVersion('3.9.0.1')", 'True'],
    ["urlparse('master.example.com:8443').path", "'master.example.com:8443'"],
    ["urlparse('https://master:8443/x').netloc", "'master:8443'"],
  ])('%s', async ([expression, expected]) => {
    const head = 'from distutils.version import LooseVersion\nfrom urlparse import urlparse'
    expect(pyRepr((await filterOf(`return ${expression}`, { head }))())).toBe(expected)
  })

  test('a habit that cannot be lent is unsupported on an old Ansible, and an error on a new one', async () => {
    const body = "return {'a': 1}.keys()[0]"
    expect(thrownBy(await filterOf(body, { version: '2.4.6' }))).toBeInstanceOf(Unsupported)
    expect(thrownBy(await filterOf(body, { version: '2.14.0' }))).toMatchObject({ type: 'TypeError' })
  })
})

describe('libraries', () => {
  test('yaml reads and writes through the simulator', async () => {
    const convert = await filterOf('return yaml.safe_dump(yaml.safe_load(value), indent=4)', { head: 'import yaml' })
    expect(convert('{b: {c: yes}, a: 010}')).toBe('a: 8\nb:\n    c: true\n')
    expect(thrownBy(() => convert('a: [b'))).toMatchObject({ type: 'YAMLError' })
  })

  test('OpenSSL.crypto reads the names of a certificate', async () => {
    const options = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=api -keyout key.pem'
    const pem = execFileSync('openssl', ['req', ...options.split(' '), '-addext', 'subjectAltName=DNS:a,IP:10.0.0.1'], {
      cwd: writeFiles({}),
      encoding: 'utf8',
      stdio: 'pipe',
    })
    const names = await filterOf(
      'cert = crypto.load_certificate(crypto.FILETYPE_PEM, value)\n' +
        'return [cert.get_subject().commonName.decode(), str(cert.get_extension(0))]',
      { head: 'from OpenSSL import crypto' },
    )
    expect(names(pem)).toEqual(['api', 'DNS:a, IP Address:10.0.0.1'])
  })

  test('chance follows the simulator’s, and sleep takes no time', async () => {
    let seed = 0.1
    const draw = await filterOf('time.sleep(3600)\nreturn [random.randint(0, 10 ** 9), os.urandom(8).hex()]', {
      head: 'import os, random, time',
      context: { random: () => seed },
    })
    const first = draw(1)
    expect(draw(2)).toEqual(first)
    seed = 0.2
    expect(draw(1)).not.toEqual(first)
  })

  test('a plugin imports from module_utils and from a folder that it adds to the path', async () => {
    const head =
      'import os, sys\nsys.path.insert(1, os.path.dirname(os.path.dirname(__file__)))\n' +
      'from checks.one import A\nfrom ansible.module_utils.mine import B'
    const files = { 'checks/__init__.py': '', 'checks/one.py': 'A = 1', 'module_utils/mine.py': 'B = 2' }
    expect((await filterOf('return A + B', { head, files }))()).toBe(3)
  })
})

describe('remembered calls', () => {
  test('are dropped once edits have left many behind, and never while each run needs the same', () => {
    const remember = (memory: Memory, request: string) =>
      memory.keep(request.padEnd(100_000), [], { outcome: ['ok', 1], personal: false }, 0)
    const [steady, edited] = [new Memory(), new Memory()]
    for (let call = 0; call < 50; call++) remember(steady, `call ${call}`)
    const kept = Array.from({ length: 50 }, (_, run) => {
      remember(edited, `edit ${run}`)
      return [steady, edited].map((memory) => memory.forNextRun() === memory)
    })
    expect(kept[10]).toEqual([true, true])
    expect(kept[49]).toEqual([true, false])
  })

  test('an edit to a plugin, or to a file that it imports, shows in the next prediction', async () => {
    const head = 'from ansible.module_utils.mine import B'
    const root = writeFiles({ 'f/probe.py': filterPlugin('return B', head), 'module_utils/mine.py': 'B = 1' })
    const run = async () => (await openTree(root)).filter('probe', [`${root}/f`])!(0, [], new Map(), templateContext())
    expect(await run()).toBe(1)
    writeFiles({ 'module_utils/mine.py': 'B = 2' }, root)
    expect(await run()).toBe(2)
    writeFiles({ 'f/probe.py': filterPlugin('return -B', head) }, root)
    expect(await run()).toBe(-2)
  })

  test('whatever came before, an action gives the same result, reads and modules as its logic demands', async () => {
    const action = await actionOf(
      "if task_vars['a']:\n    self._execute_module('one', {})\n" +
        "result['sum'] = self._execute_module('two', {'b': task_vars['b']})['n'] + task_vars['a']",
    )
    const small = fc.nat(2)
    fc.assert(
      fc.property(small, small, small, (a, b, n) => {
        const ran: string[] = []
        const rawVariables = new Watched({ a, b })
        const runModule = (name: string) => (ran.push(name), dict({ n }))
        expect(action({}, { rawVariables, runModule }).get('sum')).toBe(a + n)
        expect([ran, rawVariables.read]).toEqual([a ? ['one', 'two'] : ['two'], ['a', 'b']])
      }),
      { seed: 1 },
    )
  })

  test('an action may template text that calls a filter', async () => {
    const root = writeFiles({
      'f/probe.py': filterPlugin("return value['n'] * 2"),
      'a/probe.py': actionPlugin("result['out'] = [self._templar.template('{{ x }}'), task_vars['after']]"),
    })
    const python = await openTree(root)
    const double = python.filter('probe', [`${root}/f`])!
    const template = () => double(new Watched({ n: 21 }), [], new Map(), templateContext())
    const result = python.action('probe', [`${root}/a`])!(actionContext({ after: 1 }, { template }))
    expect(result.get('out')).toEqual([42, 1])
  })
})

describe('unknown values', () => {
  const secret = new Unknown('a vaulted password')
  const data = dict({ secret, name: 'a' })

  test.for(["value['secret'] == 'x'", "len(value['secret'])", "'x:%s' % value['secret']", "int(value['secret'])"])(
    'a filter’s result is unknown where it comes from one: %s',
    async (expression) => expect((await filterOf(`return ${expression}`))(data)).toEqual(secret),
  )

  test('a filter that only carries one along keeps the rest of its result', async () => {
    expect((await filterOf("return [value['name'], value['secret']]"))(data)).toEqual(['a', secret])
  })

  const CHECKS = `
def need(sound, message):
    if not sound:
        raise errors.AnsibleModuleError(message)
need(task_vars.get('kind') in ('origin', 'enterprise'), 'bad kind')
tag = task_vars.get('tag')
need(not tag or tag.startswith('v'), 'bad tag')
if task_vars.get('metrics'):
    need(task_vars.get('metrics_host'), 'no metrics host')
need(task_vars.get('password') is not None, 'no password')
need(task_vars.get('port') == 443, 'bad port')`
  const SOUND = { kind: 'origin', password: 'x', port: 443 }

  test('an action walks past one, and passes or fails on the rest', async () => {
    const check = await actionOf(CHECKS)
    expect(toJs(check({ ...SOUND, password: secret }))).toEqual({})
    for (const name of ['password', 'tag']) {
      expect(thrownBy(() => check({ ...SOUND, [name]: secret, port: 80 }))).toMatchObject({ message: 'bad port' })
    }
  })

  test.for(['kind', 'tag', 'metrics', 'port'])('an action’s failure that rests on %s is unknown', async (name) => {
    expect((await actionOf(CHECKS))({ ...SOUND, [name]: secret }).get('failed')).toEqual(secret)
  })
})
