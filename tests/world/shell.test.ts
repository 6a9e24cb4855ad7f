import fc from 'fast-check'
import { expect, test } from 'vitest'
import { shellQuote } from '../../simulator/values'
import { parseLine } from '../../simulator/world/shell/parse'

const wordsOf = (line: string) =>
  parseLine(line)?.map(({ commands }) => commands.map(({ words }) => words.map(({ text }) => text)))

test('quoted words come back as they went in', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: fc.constantFrom(...'a $`\'"\\|&;<>()#*\n') })), (words) => {
      expect(wordsOf(['echo', ...words].map(shellQuote).join(' '))).toEqual([[['echo', ...words]]])
    }),
    { seed: 1 },
  )
})

test('a line splits into pipelines, without its comments and continuations', () => {
  expect(wordsOf('a 1 \\\n 2 |\n b 2>&1 # no\nc && d')).toEqual([[['a', '1', '2'], ['b']], [['c']], [['d']]])
})

test.each(['echo $HOME', 'echo "$(date)"', 'echo `date`', 'for x in a; do b; done', 'a &', 'cat <<EOF', "echo 'open"])(
  '%s is beyond the model',
  (line) => expect(parseLine(line)).toBeUndefined(),
)

test('a long line with an open quote is refused without backtracking', () => {
  expect(parseLine(`echo ${'a'.repeat(200_000)}"${'b '.repeat(100_000)}`)).toBeUndefined()
})
