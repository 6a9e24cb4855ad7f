import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError, LimitError } from '../../simulator/base/errors'
import { recordedPhases } from '../../simulator/openshift/recorded-phases'
import { importLog, parseRecordings, summarize } from '../../simulator/recording'
import { fuzz } from '../support/fuzz'
import { simulate, writeTree } from '../support/simulate'
import { statusesOf, TOUR, TOUR_STATUSES } from './support'

const SAMPLE = readFileSync(join(import.meta.dirname, '../samples/recording-v1.jsonl'), 'utf8')
const LINES = SAMPLE.trimEnd().split('\n')
const read = (text: string) => parseRecordings(Buffer.from(text), 'run.jsonl')

test('the sample of version 1 opens', () => {
  const [recording] = read(SAMPLE)
  expect(statusesOf(recording)).toEqual(TOUR_STATUSES)
  expect(summarize(recording)).toMatchObject({ outcome: 'failed', failedHosts: ['web2'] })
})

test('a recording that went through Windows opens', () => {
  const text = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`
  for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le')]) {
    expect(statusesOf(parseRecordings(bytes, 'run.jsonl')[0])).toEqual(TOUR_STATUSES)
  }
})

test('a newer version is refused with advice, and an event of an unknown kind is passed over', () => {
  expect(() => read(SAMPLE.replace('"version":1', '"version":2'))).toThrow(
    /run.jsonl is in version 2 .* Update Phasecast/,
  )
  expect(statusesOf(read(`${SAMPLE}{"event":"weather"}\n`)[0])).toEqual(TOUR_STATUSES)
})

test('a recording without its first line is refused with the place', () => {
  expect(() => read(LINES.slice(1).join('\n'))).toThrow(
    expect.objectContaining({ span: expect.objectContaining({ line: 1 }) }),
  )
})

test('a line past the limit is refused', () => {
  expect(() => importLog(Array(65).fill(Buffer.alloc(2 ** 20, 'x')), 'run.log')).toThrow(LimitError)
})

test('a recording cut off anywhere keeps each whole line, is never complete, and does not spoil the next run', () => {
  fuzz(
    fc.property(fc.integer({ min: LINES[0].length, max: SAMPLE.length - 2 }), (length) => {
      const kept = SAMPLE.slice(0, length)
      const [cut, next] = read(`${kept}\n${SAMPLE}`)
      expect(cut.tasks.length).toBeGreaterThanOrEqual(kept.match(/"event":"task".*\n/g)?.length ?? 0)
      expect(summarize(cut).outcome).not.toBe('complete')
      expect(statusesOf(next)).toEqual(TOUR_STATUSES)
    }),
    100,
  )
})

test('no damage to its fields crashes the reader or a prediction', async () => {
  const folder = writeTree(TOUR)
  const file = join(folder, 'run.jsonl')
  const nested = JSON.parse('['.repeat(2000) + ']'.repeat(2000))
  const damage = fc.tuple(
    fc.nat(LINES.length - 1),
    fc.nat(),
    fc.oneof(fc.jsonValue(), fc.constantFrom('__proto__', { nested }, -1)),
  )
  await fuzz(
    fc.asyncProperty(fc.array(damage, { minLength: 5, maxLength: 30, size: 'max' }), async (damages) => {
      const events = LINES.map((line) => JSON.parse(line))
      for (const [line, field, value] of damages) {
        const names = Object.keys(events[line])
        events[line][names[field % names.length]] = value
      }
      const text = events.map((event) => JSON.stringify(event)).join('\n')
      try {
        for (const recording of read(text)) recordedPhases(recording)
        await simulate({
          playbook: join(folder, 'site.yml'),
          inventories: [join(folder, 'hosts')],
          recordings: [file],
          overlay: { [file]: text },
        })
      } catch (error) {
        if (!(error instanceof InputError)) throw error
      }
    }),
    100,
  )
})
