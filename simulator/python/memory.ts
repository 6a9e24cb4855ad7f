import type { Value } from '../values'
import { SharedTexts, type Packed } from './wire'

/** In characters of text. Past this, all is forgotten and learned again. */
const BUDGET = 32_000_000
/** Most of what is kept past this, and past a few times what one run needs, answers edits that are long gone. */
const SLACK = 2_000_000
const RUNS_KEPT = 4
const STEP_OVERHEAD = 100

export type Question = readonly [topic: string, ...Packed[]]

export type Outcome =
  | readonly [kind: 'ok', value: Packed]
  | readonly [kind: 'error', type: string, message: string]
  | readonly [kind: 'unknown' | 'unsupported', what: string]

export interface Exchange {
  readonly text: string
  readonly question: Question
  readonly answer: string
}

export interface Ending {
  readonly outcome: Outcome
  /** Whether the value holds one of the call's own mappings, and so must be decoded for each call. */
  readonly personal: boolean
  value?: Value
}

/** A question that Python asked, and what followed each answer. Most have only ever had one. */
interface Fork extends Exchange {
  next: Fork | Ending
  others?: Map<string, Fork | Ending>
}

const follow = (fork: Fork, answer: string): Fork | Ending | undefined =>
  answer === fork.answer ? fork.next : fork.others?.get(answer)

/**
 * What calls into Python came to. Python sees nothing but a request and the answers to its questions, so the same
 * request with the same answers has the same ending. Putting the questions again also has the same effects, and
 * notes the same reads, as running Python would.
 */
export class Memory {
  readonly shared = new SharedTexts()
  private readonly calls = new Map<string, Fork | Ending>()
  /** Hosts are asked the same questions, so each is held once. */
  private readonly questions = new Map<string, Pick<Exchange, 'text' | 'question'>>()
  private size = 0
  private totalBeforeRun = 0
  private largestRun = 0

  get full(): boolean {
    return this.total > BUDGET
  }

  private get total(): number {
    return this.size + this.shared.size
  }

  /** Gives the memory for a new run: this one, unless it is mostly of the past. */
  forNextRun(): Memory {
    this.largestRun = Math.max(this.largestRun, this.total - this.totalBeforeRun)
    this.totalBeforeRun = this.total
    return this.total > SLACK + RUNS_KEPT * this.largestRun ? new Memory() : this
  }

  /** Puts the remembered questions for as long as the answers are familiar. `heard` is left holding them all. */
  replay(request: string, answer: (question: Question) => string, heard: Exchange[]): Ending | undefined {
    let place = this.calls.get(request)
    while (place && 'question' in place) {
      const given = answer(place.question)
      heard.push(given === place.answer ? place : { text: place.text, question: place.question, answer: given })
      place = follow(place, given)
    }
    return place
  }

  parse(text: string): Pick<Exchange, 'text' | 'question'> {
    let parsed = this.questions.get(text)
    if (!parsed) {
      this.questions.set(text, (parsed = { text, question: JSON.parse(text) as Question }))
      this.size += 2 * text.length + STEP_OVERHEAD
    }
    return parsed
  }

  keep(request: string, exchanges: readonly Exchange[], ending: Ending, endingLength: number): void {
    const chain = (start: number): Fork | Ending =>
      exchanges.slice(start).reduceRight<Fork | Ending>((next, { text, question, answer }) => {
        this.size += answer.length + STEP_OVERHEAD
        return { text, question, answer, next, others: undefined }
      }, ending)
    this.size += request.length + 4 * endingLength + STEP_OVERHEAD
    let place = this.calls.get(request)
    for (const [index, { text, answer }] of exchanges.entries()) {
      // Python asked something else last time, as when it was still importing. The newer talk replaces the older.
      if (!place || !('question' in place) || place.text !== text) break
      const next = follow(place, answer)
      if (!next) return void (place.others ??= new Map()).set(answer, chain(index + 1))
      place = next
    }
    this.calls.set(request, chain(0))
  }
}
