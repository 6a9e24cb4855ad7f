import { describe, expect, test } from 'vitest'
import { edited, read, refusal } from './support'

const VARS = '[a]\nh\n[a:vars]\n'
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')
const vars = (text: string | Uint8Array) => ({ hosts: '[a]\nh\n', 'group_vars/a.yml': text })
const last = <T>(tree: Record<string, T>) => Object.values(tree).at(-1)
const asTree = (input) => (typeof input === 'string' || input instanceof Uint8Array ? { hosts: input } : input)

/** What is wrong, the file, the true line, part of the message, and the file after the fix. */
const REFUSED: [string, unknown, number, string, string?][] = [
  ['a byte-order mark before a header', '\ufeff[a]\nh\n', 1, 'byte-order mark', '[a]\nh\n'],
  ['UTF-16', utf16('[a]\r\nh\r\n'), 1, 'UTF-16', '[a]\r\nh\r\n'],
  ['a colon for "="', `${VARS}x: 1\n`, 4, '":"', `${VARS}x=1\n`],
  ['a colon for "=" on a host', '[a]\nh x: 1\n', 2, '":"', '[a]\nh x=1\n'],
  ['a missing "="', `${VARS}the_name value\n`, 4, 'no "="', `${VARS}the_name=value\n`],
  [
    'a wrapped literal',
    `${VARS}x=[{'k': 1},\n  {'k': 2}]\ny=1\n`,
    4,
    'wrapped',
    `${VARS}x=[{'k': 1}, {'k': 2}]\ny=1\n`,
  ],
  ['a wrapped literal whose second line has "="', `${VARS}x=[\n'a=1',\n]\n`, 4, 'line 6', `${VARS}x=[ 'a=1', ]\n`],
  ['a wrapped host line', `h l="{'a': 1,\n 'b': 2}"\n`, 1, 'wrapped', `h l="{'a': 1, 'b': 2}"\n`],
  ['a backslash at the end of a host line', 'h a=1 \\\n  b=2\n', 1, 'wrapped', 'h a=1 b=2\n'],
  ['merge markers', 'a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x\n', 2, 'merge conflict', 'a\nb\n'],
  ['an unclosed header among hosts', 'h\n[b\ni\n', 2, 'no closing', 'h\n[b]\ni\n'],
  ['an unclosed header among variables', `${VARS}[b:children\n`, 4, 'no closing', `${VARS}[b:children]\n`],
  ['an unclosed header among children', '[p:children]\na\n[a\nh\n', 3, 'no closing', '[p:children]\na\n[a]\nh\n'],
  ['spaces in a header', '[a]\n[ a : vars ]\n', 2, 'spaces', '[a]\n[a:vars]\n'],
  ['a mistyped kind of section', '[a]\n[a:var]\n', 2, ':vars', '[a]\n[a:vars]\n'],
  ['a child with no section', '[p:children]\nnfs', 2, 'no [nfs]', '[p:children]\nnfs\n\n[nfs]\n'],
  ['a mistyped group', '[nodes]\n[Nodes:vars]\n', 2, 'Did you mean', '[nodes]\n[nodes:vars]\n'],
  ['curly quotes around spaces', 'h x=“a b”\n', 1, 'curly', 'h x="a b"\n'],
  ['spaces around "=" on a host', 'h x = 1\n', 1, 'spaces', 'h x=1\n'],
  ['an unquoted dict on a host', `h l={'a': 'b'} x=1\n`, 1, 'needs quotes', `h l="{'a': 'b'}" x=1\n`],
  ['an unclosed quote on a host', `h x='a y=1\ni\n`, 1, 'never closed', `h x='a' y=1\ni\n`],
  ['a ";" comment after a host', 'h ; old\n', 1, '"#"', 'h # old\n'],
  ['a range with a dash', 'n[1-3]\n', 1, 'range', 'n[1:3]\n'],
  ['doubled braces', `${VARS}x={{'a': 1}}\n`, 4, 'set', `${VARS}x={'a': 1}\n`],
  ['groups in a circle', '[a:children]\nb\n[b:children]\na\n', 4, 'itself'],
  ['a list of hosts in YAML', 'all:\n  hosts:\n    - h\n', 2, 'not a list', 'all:\n  hosts:\n      h:\n'],
  ['a tab in a YAML inventory', 'all:\n\thosts:\n\t\th:\n', 2, 'tab', 'all:\n  hosts:\n    h:\n'],
  ['YAML under a name that is read as INI', { 'hosts.prod': 'all:\n  hosts:\n' }, 1, 'looks like YAML'],
  ['a tab on an empty line of YAML', vars('x: "1"\n\t\ny: 2\n'), 2, 'tab', 'x: "1"\n  \ny: 2\n'],
  ['INI in a vars file', vars('# c\nx=1\ny = 2\n'), 2, 'is YAML', '# c\nx: 1\ny: 2\n'],
  ['one INI line in a vars file', vars('w: 0\nx=1\n\ny: 2\n'), 2, '"="', 'w: 0\nx: 1\n\ny: 2\n'],
  ['no space after a colon', vars('w: 0\nx:1\ny: 2\n'), 2, 'space', 'w: 0\nx: 1\ny: 2\n'],
  ['a no-break space after a colon', vars('w: 0\nx:\xa01\ny: 2\n'), 2, 'no-break', 'w: 0\nx: 1\ny: 2\n'],
  ['an unquoted template', vars('x: {{ y }}/a\n'), 1, 'needs quotes', 'x: "{{ y }}/a"\n'],
  ['a lone unquoted template', vars('w: 0\nx: {{ y }}\n'), 2, 'needs quotes', 'w: 0\nx: "{{ y }}"\n'],
  ['an unquoted wildcard', vars('x: *.example.com\n'), 1, 'needs quotes', 'x: "*.example.com"\n'],
  ['an unclosed quote in YAML', vars('x: "a\ny: 1\nz: "b"\n'), 1, 'line 3', 'x: "a"\ny: 1\nz: "b"\n'],
  ['an unclosed bracket in YAML', vars('x: [1, 2\ny: 1\n'), 1, 'never closed', 'x: [1, 2]\ny: 1\n'],
  ['a curly closing quote in YAML', vars('x: "a”\ny: 1\n'), 1, 'curly', 'x: "a"\ny: 1\n'],
  ['merge markers in YAML', vars('x:\n<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> b\n'), 2, 'merge', 'x:\n  a: 1\n'],
  [
    'a Latin-1 byte in a YAML comment',
    vars(Buffer.from('x: 1\n# caf\xe9\n', 'latin1')),
    2,
    'not UTF-8',
    'x: 1\n# caf?\n',
  ],
  ['UTF-16 in YAML', vars(utf16('x: é\n')), 1, 'UTF-16', 'x: é\n'],
  ['a Markdown fence', vars('```yaml\nx: 1\n```\n'), 1, 'Markdown', 'x: 1\n'],
  ['two documents', vars('x: 1\n---\ny: 2\n'), 2, 'second document'],
]

/** What is wrong, the file, the misreading, its line, and the file after the fix. */
const MISREAD: [string, unknown, string, number, string?][] = [
  ['a byte-order mark before a comment', '\ufeff# c\nh\n', 'byte-order-mark', 1, '# c\nh\n'],
  ['curly quotes', `${VARS}x=“a”\n`, 'curly-quotes', 4, `${VARS}x="a"\n`],
  ['curly quotes in a list', `${VARS}x=[‘a’]\n`, 'curly-quotes', 4, `${VARS}x=['a']\n`],
  ['a no-break space after a host', 'h\xa0x=1\n', 'invisible-character', 1, 'h x=1\n'],
  ['a no-break space in a list', `${VARS}x=[1,\xa02]\n`, 'invisible-character', 4, `${VARS}x=[1, 2]\n`],
  ['a no-break space inside quotes', `${VARS}x="cn=a\xa0b"\n`, 'invisible-character', 4, `${VARS}x="cn=a b"\n`],
  ['a Latin-1 byte in a value', Buffer.from(`${VARS}x=caf\xe9\n`, 'latin1'), 'not-utf-8', 4],
  ['a wrapped literal', `${VARS}x=['a=1',\n 'b=2']\n`, 'wrapped-value', 4, `${VARS}x=['a=1', 'b=2']\n`],
  ['an unclosed literal', `${VARS}x=[{'a': 1}\ny=[1]\n`, 'literal-stays-text', 4, `${VARS}x=[{'a': 1}]\ny=[1]\n`],
  ['an unclosed quote', `${VARS}x="a\ny=1\n`, 'literal-stays-text', 4, `${VARS}x="a"\ny=1\n`],
  ['a missing comma', `${VARS}x={'a': 1 'b': 2}\n`, 'literal-stays-text', 4],
  ['an unquoted dict on a host', `h l={'a':'b'}\n`, 'literal-stays-text', 1, `h l="{'a':'b'}"\n`],
  ['JSON', `${VARS}x={"true": true}\n`, 'json-stays-text', 4, `${VARS}x={"true": True}\n`],
  ['a version', `${VARS}x=3.10\n`, 'number-loses-digits', 4, `${VARS}x="3.10"\n`],
  ['a quoted version on a host', 'h x="3.10"\n', 'number-loses-digits', 1, `h x='"3.10"'\n`],
  ['a trailing comment', `${VARS}x=true # why\n`, 'comment-in-value', 4, `${VARS}# why\nx=true\n`],
  ['a "#" in a value on a host', 'h x=a#b y=1\n', 'value-cut-at-hash', 1, `h x='"a#b"' y=1\n`],
  ['a "#" after digits', `${VARS}x=12#b\n`, 'value-cut-at-hash', 4, `${VARS}x="12#b"\n`],
  ['a variable set twice', `${VARS}x=1\nx=2\n`, 'set-twice', 4, `${VARS}x=2\n`],
  ['a host variable set twice', '[a]\nh x=1\n[b]\nh x=2\n', 'set-twice', 2, '[a]\nh\n[b]\nh x=2\n'],
  ['a colon, with "=" in the value', `${VARS}x: a=b\n`, 'colon-for-equals', 4, `${VARS}x=a=b\n`],
  ['a dash in a name', `${VARS}x-y=1\n`, 'odd-variable-name', 4, `${VARS}x_y=1\n`],
  ['a variable among hosts', '[a]\nx=1\n', 'variable-as-host', 2],
  ['a host among variables', `${VARS}n1.example.com x=1\n`, 'host-as-variable', 4],
  ['a header with no "["', 'h\nb]\n', 'odd-host-name', 2, 'h\n[b]\n'],
  ['hosts with commas', 'h,i\n', 'odd-host-name', 1, 'h\ni\n'],
  ['a backward range', 'n[3:1]\n', 'empty-range', 1],
  ['half of a merge', `${VARS}=======\n`, 'merge-marker', 4, VARS],
  ['a mistyped key of a YAML group', 'all:\n  host:\n    h:\n', 'key-skipped', 2, 'all:\n  hosts:\n    h:\n'],
  ['a duplicate key', vars('x:\n  - 1\ny: 1\nx: 2\n'), 'set-twice', 1, 'y: 1\nx: 2\n'],
  ['a version in YAML', vars('x:\n  v: 3.10\n'), 'number-loses-digits', 2, 'x:\n  v: "3.10"\n'],
  ['a pair of ports in YAML', vars('x: [22:22]\n'), 'base-60-number', 1, 'x: ["22:22"]\n'],
  ['curly quotes in YAML', vars('x: “a”\n'), 'curly-quotes', 1, 'x: "a"\n'],
  ['no-break spaces as indentation', vars('x:\n\xa0\xa0y: 1\n'), 'invisible-character', 2, 'x:\n  y: 1\n'],
  ['a vars file in another case', { hosts: '[OSEv3]\nh\n', 'group_vars/osev3.yml': 'x: 1' }, 'vars-file-not-read', 1],
]

describe('where Ansible refuses a file, the true line and cause are named', () => {
  test.each(REFUSED)('for %s', (_, input, line, cause, mended) => {
    const tree = asTree(input)
    const { span, message, fix } = refusal(() => read(tree))
    expect({ line: span?.line, message }).toEqual({ line, message: expect.stringContaining(cause) })
    expect(fix && last(edited(tree, fix.edits))).toBe(mended)
    if (fix) expect(read(edited(tree, fix.edits)).misreadings).toEqual([])
  })
})

describe('where Ansible misreads a file, that is said', () => {
  test.each(MISREAD)('for %s', (_, input, id, line, mended) => {
    const tree = asTree(input)
    const { misreadings } = read(tree)
    expect(misreadings).toMatchObject([{ id, span: { line } }])
    const { fix } = misreadings[0]
    expect(fix && last(edited(tree, fix.edits))).toBe(mended)
    if (fix) expect(read(edited(tree, fix.edits)).misreadings).toEqual([])
  })
})

test('what is meant as it is written raises nothing', () => {
  const values = [
    `{{ a }}`,
    `[{'a': {{ b }} }]`,
    `"a # b"`,
    `[1] # c`,
    `it’s`,
    `a#b`,
    `1.0`,
    `[::1]:53`,
    `{SHA}abc=`,
    `[a-z]+`,
    `{% if a %}"{% endif %}`,
    `{{ a | default('b #c') }}`,
  ]
  expect(read({ hosts: VARS + values.map((value, index) => `v${index}=${value}\n`).join('') }).misreadings).toEqual([])
})

test('no message quotes a value, which may be a secret', () => {
  const messages = [
    `${VARS}password: hunter2\n`,
    `h password=hunter2 hunter2\n`,
    vars('password: !hunter2%é\n'),
    vars('password: *hunter2\n'),
  ]
  for (const input of messages) expect(refusal(() => read(asTree(input))).message).not.toContain('hunter2')
})
