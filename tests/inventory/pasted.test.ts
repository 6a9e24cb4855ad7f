import { expect, test } from 'vitest'
import { Dialect } from '../../simulator/base/dialect'
import { loadInventory } from '../../simulator/inventory'
import { Loader } from '../../simulator/yaml'
import { expectMisread, expectRefused, VARS, vars, type Misread, type Refused } from './repairs'
import { memoryFiles, read, refusal } from './support'

const latin1 = (text: string) => Buffer.from(text, 'latin1')
const appended = (text: string, more: string) => Buffer.concat([Buffer.from(text), Buffer.from(more, 'utf16le')])

const REFUSED: Refused[] = [
  ['curly quotes and no-break spaces at once', 'n[1:2]\xa0x=“[1, 2]”\n', 1, 'curly', 'n[1:2] x="[1, 2]"\n'],
  ["curly quotes in Notepad's ANSI", latin1('h x=\x93a b\x94\n'), 1, 'not UTF-8', 'h x="a b"\n'],
  ['a soft hyphen in a header', '[p:children]\nnodes\n[no\xaddes]\n', 3, 'invisible', '[p:children]\nnodes\n[nodes]\n'],
  ['a full-width "="', `${VARS}x＝1\n`, 4, 'looks like', `${VARS}x=1\n`],
  ["a shell's prompt", '[root@bastion ~]# cat hosts\nh\n', 1, 'prompt', 'h\n'],
  ["a shell's prompt in YAML", vars('ann@laptop:~$ cat a.yml\n---\nx: 1\n'), 1, 'prompt', '---\nx: 1\n'],
  ['a dash for the "-" of a list', vars('x:\n– a\n– b\ny: 1\n'), 3, 'looks like', 'x:\n- a\n- b\ny: 1\n'],
  ['a mark of direction before a key', vars('x:\n\u202a  a: 1\n  b: 2\n'), 2, 'invisible', 'x:\n  a: 1\n  b: 2\n'],
  ['two files joined, each with a byte-order mark', vars('\ufeffx: 1\n\ufeffy: 2\n'), 2, 'invisible', 'x: 1\ny: 2\n'],
  ['a control character in a comment', vars('# a\x1a\nx: 1\n'), 1, 'invisible', '# a\nx: 1\n'],
  ['a line separator in a comment', vars('# a\u2028b\nx: 1\n'), 2, 'not valid YAML'],
  ['UTF-16 with no byte-order mark', appended('', '[a]\nh\n'), 1, 'UTF-16', '[a]\nh\n'],
  ['lines that PowerShell added', appended(VARS, 'x=1\r\n'), 4, '">>"', `${VARS}x=1\r\n`],
  ['zeros at the end', vars('x: 1\n\0\0\0\0'), 2, 'zero bytes', 'x: 1\n'],
  ['rich text', '{\\rtf1\\ansi\n[a]\\\nh}', 1, 'rich text'],
  ['a Word document', latin1('PK\x03\x04\0\xff'), 1, 'Word'],
]

const MISREAD: Misread[] = [
  ['a dash in a host', 'node–1.example.com\n', 'look-alike-character', 1, 'node-1.example.com\n'],
  ['a dash before a version', `${VARS}x=–3.11.0\n`, 'look-alike-character', 4, `${VARS}x=-3.11.0\n`],
  ['dashes for options', `${VARS}x="—log-opt a –o b"\n`, 'look-alike-character', 4, `${VARS}x="--log-opt a -o b"\n`],
  ['a ligature from a PDF', 'h x=node-conﬁg\n', 'look-alike-character', 1, 'h x=node-config\n'],
  ['a dash in YAML', vars('x:\n- a: my\u2011ldap\n'), 'look-alike-character', 2, 'x:\n- a: my-ldap\n'],
  ['a dash in a group', '[glusterfs–registry]\n', 'look-alike-character', 1, '[glusterfs-registry]\n'],
  ['a mark of direction after a value', `${VARS}x=a\u200e\n`, 'invisible-character', 4, `${VARS}x=a\n`],
  ['a no-break space before a key', vars('x: 1\n\xa0y: 2\n'), 'invisible-character', 2, 'x: 1\ny: 2\n'],
  [
    'no-break spaces that indent a block',
    vars('x: |\n  a:\n  \xa0\xa0b\xa0!\n'),
    'invisible-character',
    1,
    'x: |\n  a:\n    b\xa0!\n',
  ],
  ['Ctrl-Z at the end', 'h\n\x1a', 'invisible-character', 2, 'h\n'],
  ['guillemets', `${VARS}x=«3.9»\n`, 'curly-quotes', 4, `${VARS}x="3.9"\n`],
  ['curly quotes in a template', `${VARS}x="{{ a[“b”] }}"\n`, 'curly-quotes', 4, `${VARS}x="{{ a['b'] }}"\n`],
  ['three kinds in one value', `${VARS}x=[‘a–b’,\xa0‘c’]\n`, 'invisible-character', 4, `${VARS}x=['a-b', 'c']\n`],
]

test.for(REFUSED)('the true line and cause are named where Ansible refuses %s', expectRefused)
test.for(MISREAD)('it is said where Ansible misreads %s', expectMisread)

test.for([
  'Lab – open Mon–Fri only',
  '"She said “it’s fine” to us"',
  "['it’s', 'a “b” c']",
  '欢迎，请登录（实验室）',
  'Jean‑Luc Dupré was here',
  'می\u200cخواهم',
  '"{{ a | default(\'l’été “b”\') }}"',
])('the prose %s raises nothing', (value) => {
  expect(read({ hosts: `${VARS}x=${value}\n`, 'group_vars/a.yml': `y: ${value}\n` }).misreadings).toEqual([])
})

test('a literal with a Latin-1 byte stays text, even where that is in its comment', () => {
  const hosts = latin1(`${VARS}x=['caf\xe9']\ny=1 # caf\xe9\n`)
  expect(read({ hosts }).ofGroup('a')).toEqual({ x: "['caf\ufffd']", y: '1 # caf\ufffd' })
})

test('a literal with a zero byte stays text', () => {
  expect(read({ hosts: `${VARS}x="a\0"\n` }).ofGroup('a')).toEqual({ x: '"a\0"' })
})

test('on Python 2, Ansible takes a Latin-1 byte only in a line that is all comment', () => {
  const load = (hosts: string) =>
    loadInventory(['/hosts'], new Loader(memoryFiles({ hosts: latin1(hosts) })), { dialect: new Dialect('2.7.10') })
  expect([...load('# caf\xe9\nh\n').hosts.keys()]).toEqual(['h'])
  expect(refusal(() => load('# caf\xe9\nh # caf\xe9\n'))).toMatchObject({ span: { line: 2 }, fix: expect.anything() })
})

test('a line separator ends a line of YAML, except between quotes', () => {
  expect(read(vars('x: 1\u2028y: "a\u2028b"\n')).ofGroup('a')).toEqual({ x: 1, y: 'a\u2028b' })
})
