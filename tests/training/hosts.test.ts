import { stripVTControlCharacters } from 'node:util'
import { beforeAll, describe, expect, it, vi } from 'vitest'
import { Terminal } from '../../electron/service/terminals'
import { hostTerminal } from '../../electron/service/training/host-terminal'
import { Student, useHome } from './student'

useHome()

describe('the simulated hosts', () => {
  let student: Student
  beforeAll(async () => {
    student = await Student.begin('11-behind-nat')
  })

  it('are fresh before the first run', async () => {
    expect(await student.type('cat /etc/origin/master/master-config.yaml')).not.toContain('MasterConfig')
    expect(await student.type('oc get nodes')).toContain('was refused')
    await student.run({ kind: 'everything' })
  })

  it.for([
    ['hostname -f', 'ip-10-0-1-10.cloud.internal\n'],
    ['ssh infra hostname -s', 'ip-10-0-1-11\n'],
    ['ip addr | grep global', '    inet 10.0.1.10 scope global eth0\n'],
    ['getent hosts node1.lab.example.com', '10.0.1.12       node1.lab.example.com\n'],
    ['getent hosts nowhere.example.com || echo unknown', 'unknown\n'],
    ['df -h | tail -1', '/dev/vda1    200G   10G    190G    5%     /\n'],
    ['grep masterURL /etc/origin/master/master-config.yaml', '  masterURL: https://ip-10-0-1-10.cloud.internal:8443\n'],
    ['cd /etc/origin; ls', 'manifests/\nmaster/\nnode/\n'],
    ['cat /etc/origin/absent', 'cat: /etc/origin/absent: No such file or directory\n'],
    ['oc get nodes -l node-role.kubernetes.io/infra=true | tail -1', 'ip-10-0-1-11.cloud.internal   Ready    infra\n'],
    ['oc get pods | grep -c Running', '3\n'],
    ['ssh nobody', 'ssh: Could not resolve hostname nobody: Name or service not known\n'],
  ])('answer `%s` from the simulation', async ([line, answer]) => {
    expect(await student.type(line)).toBe(answer)
  })

  it('cannot be changed, and say what is not simulated', async () => {
    const refused = ['rm -rf /etc', 'echo x > /etc/hosts', 'echo $HOME', 'yum install vim', 'oc delete node x']
    for (const line of refused) expect(await student.type(line), line).toMatch(/not simulated|plain commands/)
  })

  it("answer for the site's mirror", async () => {
    const other = await Student.begin('06-missing-image')
    expect(await other.type('skopeo inspect docker://quay.io/coreos/etcd:v3.2.26')).toContain('manifest unknown')
    expect(await other.type('skopeo inspect docker://registry.lab.example.com/coreos/etcd:v3.2.22')).toContain('Name')
    expect(await other.type('curl registry.lab.example.com/v2/_catalog')).toContain('"coreos/etcd"')
    expect(await other.type('skopeo list-tags docker://registry.lab.example.com/coreos/etcd')).toContain('"v3.2.22"')
  })
})

it("the hosts' terminal edits lines, recalls them, and ends at exit", async () => {
  const terminal = new Terminal()
  let screen = ''
  terminal.attach(({ text }) => (screen += stripVTControlCharacters(text)))
  const ask = vi.fn(async (line: string) => ({
    host: 'a.example.com',
    folder: '/etc/origin',
    text: line && `<${line}>\n`,
  }))
  const done = terminal.run(hostTerminal(ask))
  terminal.write('lx\x7fs\rjunk\x03\x1b[A\rexit\r')
  expect(await done).toBe(0)
  expect(ask.mock.calls.map(([line]) => line)).toEqual(['', 'ls', 'ls'])
  expect(screen).toContain('[root@a origin]# ')
})
