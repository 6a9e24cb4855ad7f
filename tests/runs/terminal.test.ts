import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { fromText, inPty, Terminal } from '../../electron/service/terminals'

const shell = (script) => inPty({ program: 'sh', args: ['-c', script] })

function watch(terminal, { acknowledging = true, since = 0 } = {}) {
  const seen = { text: '', end: 0, acknowledging }
  const viewer = terminal.attach(({ text, end }) => {
    seen.text += text
    seen.end = end
    if (seen.acknowledging) setImmediate(() => viewer.acknowledge(end))
  }, since)
  return Object.assign(seen, { viewer })
}

const until = (check) => vi.waitFor(check, { timeout: 30_000 })

test('a program gets a real terminal of the size asked for, and its exit code comes back', async () => {
  const terminal = new Terminal()
  const seen = watch(terminal)
  terminal.resize({ columns: 91, rows: 17 })
  const exited = terminal.run(shell('stty size; read x; stty size; exit 7'))
  await until(() => expect(seen.text).toContain('17 91'))
  terminal.resize({ columns: 60, rows: 10 })
  terminal.write('\r')
  expect(await exited).toBe(7)
  expect(seen.text).toContain('10 60')
})

test('Ctrl-C interrupts the program', async () => {
  const terminal = new Terminal()
  const seen = watch(terminal)
  const exited = terminal.run(shell('echo ready; exec sleep 100'))
  await until(() => expect(seen.text).toContain('ready'))
  terminal.write('\x03')
  expect(await exited).toBe(130)
})

test('a viewer that falls behind pauses the program, and loses nothing', async () => {
  const terminal = new Terminal()
  const seen = watch(terminal, { acknowledging: false })
  const exited = terminal.run(shell('seq 1 400000'))
  await until(() => expect(seen.end).toBeGreaterThan(500_000))
  await sleep(300)
  expect(seen.end).toBeLessThan(700_000)
  seen.acknowledging = true
  seen.viewer.acknowledge(seen.end)
  await exited
  expect(seen.text.trim().split('\r\n')).toHaveLength(400_000)
})

test('the last pages of a program that ends while it is paused still arrive', async () => {
  const terminal = new Terminal()
  const seen = watch(terminal, { acknowledging: false })
  const exited = terminal.run(shell('head -c 530000 /dev/zero | tr "\\0" x; sleep 0.2; seq 1 2000'))
  await Promise.race([exited, sleep(3000).then(() => seen.viewer.acknowledge(seen.end))])
  await exited
  expect(seen.text.endsWith('2000\r\n')).toBe(true)
})

test('a viewer that leaves holds nothing up, and a new one gets the latest output back', async () => {
  const terminal = new Terminal()
  const first = watch(terminal, { acknowledging: false })
  const exited = terminal.run(shell('seq 1 400000'))
  await until(() => expect(first.end).toBeGreaterThan(500_000))
  first.viewer.detach()
  await exited
  const second = watch(terminal)
  expect(second.text.endsWith('400000\r\n')).toBe(true)
  expect(second.text.length).toBeLessThan(1_200_000)
  expect(watch(terminal, { since: second.end }).text).toBe('')
})

test('text that no program prints plays in a terminal too', async () => {
  const terminal = new Terminal()
  const seen = watch(terminal)
  expect(await terminal.run(fromText(() => ['one\n', 'two\n']))).toBe(0)
  expect(seen.text).toBe('one\r\ntwo\r\n')
})

test("a name in one of Phasecast's own lines cannot steer the terminal", () => {
  const terminal = new Terminal()
  const seen = watch(terminal)
  terminal.say('host\x1b[2J')
  expect(seen.text).toContain('host [2J')
})
