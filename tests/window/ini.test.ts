import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ini } from '../../renderer/editor/ini'

function tokens(text: string) {
  const found: string[] = []
  ini.parser.parse(text).iterate({ enter: ({ name, from, to }) => void found.push(`${name} ${text.slice(from, to)}`) })
  return found.slice(1)
}

test('only Python’s own spellings are coloured as literals', () => {
  expect(tokens('[a:vars]\nx=True\ny=true\nz=3.10\nw=3.11.0').filter((token) => token.startsWith('literal'))).toEqual([
    'literal True',
    'literal 3.10',
  ])
})

test('a # starts a comment on a host’s line, and not in a value of a vars section', () => {
  expect(tokens('web a=b # note')).toContain('comment # note')
  expect(tokens('[a:vars]\nx=b # note').join()).not.toContain('comment')
})

test('a range is a host, and not a header', () =>
  expect(tokens('[1:3].example.com')).toEqual(['variableName [1:3].example.com']))

test('half-typed text never stops the highlighter', () => {
  const piece = fc.constantFrom(...`[]{}()=:,#;'"\\ \t\na1`, '[a:vars]\n', '[a:children]\n', 'True')
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40 }), (text) => ini.parser.parse(text).length === text.length),
    { seed: 3, numRuns: 2000 },
  )
})
