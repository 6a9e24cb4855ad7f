import { serialize } from 'node:v8'
import { InputError, LimitError, Unsupported } from '../../simulator/base/errors'
import type { Files } from '../../simulator/base/files'
import type { Fix, Span } from '../../simulator/base/span'
import type { PredictRequest } from '../../simulator/predict/request'

export interface Progress {
  /** How many tasks have had their turn. The total is not known beforehand. */
  readonly steps: number
  readonly play: string
  readonly task: string
  readonly span?: Span
  /** The piece of the tree's Python that is running, such as "the filter 'x'". */
  readonly plugin?: string
}

export interface Setup {
  /** The folder of the pyodide package. */
  readonly pyodide: string
  /** Where compiled code and Python's memory snapshot are kept. The child only reads it. */
  readonly cache: string
  /** The tree, which the child reads for itself. It asks the parent for any other file. */
  readonly root?: string
  readonly untrusted: boolean
}

/** The parent sends one at a time, and each ends in `done` or `failed`. The first, and no other, is `start`. */
export type Job = { readonly kind: 'start'; readonly setup: Setup } | Work

export type Work =
  | { readonly kind: 'compile'; readonly path: string; readonly source: string }
  | { readonly kind: 'predict'; readonly request: PredictRequest; readonly keep: boolean }
  | { readonly kind: 'query'; readonly name: string; readonly params: unknown }
  | { readonly kind: 'open-cursor'; readonly cursor: number; readonly name: string; readonly params: unknown }
  | { readonly kind: 'next-page' | 'close-cursor'; readonly cursor: number }

/** What the child may ask in the middle of a job. It waits for the Reply. */
export type Question =
  | { readonly kind: 'file'; readonly method: keyof Files; readonly path: string }
  | { readonly kind: 'bytecode'; readonly path: string; readonly source: string }
  /** The reply says whether to give up. */
  | { readonly kind: 'heartbeat'; readonly progress: Progress }

export type Reply =
  { readonly kind: 'done'; readonly value: unknown } | { readonly kind: 'failed'; readonly error: WireError }

/** Needs no reply. It tells the parent where the child is, in case it never comes back. */
export interface Position {
  readonly kind: 'position'
  readonly progress: Progress
}

export type ChildMessage = Question | Reply | Position

export interface CacheEntry {
  readonly name: string
  readonly bytes: Uint8Array
}

export interface Started {
  /** Whether the child found that it cannot write, read at large or start programs. */
  readonly confined: boolean
  /** What the child had to make as it started, for the parent to keep. */
  readonly made: readonly CacheEntry[]
}

export type WireError =
  | { readonly kind: 'input' | 'limit'; readonly message: string; readonly span?: Span; readonly fix?: Fix }
  | { readonly kind: 'unsupported'; readonly what: string }
  | { readonly kind: 'internal'; readonly error: Error }

function toWire(error: unknown): WireError {
  // What V8 throws when the stack overflows, or a text or a list outgrows it.
  if (error instanceof RangeError && /call stack|Invalid (string|array) length|maximum size/.test(error.message))
    return { kind: 'limit', message: 'The playbooks or their values are too deeply nested or too large to simulate.' }
  if (error instanceof Unsupported) return { kind: 'unsupported', what: error.what }
  if (error instanceof InputError) {
    const { message, span, fix } = error
    return { kind: error instanceof LimitError ? 'limit' : 'input', message, span, fix }
  }
  return { kind: 'internal', error: error instanceof Error ? error : new Error(JSON.stringify(error)) }
}

export async function replyOf(work: () => unknown): Promise<Reply> {
  try {
    return { kind: 'done', value: await work() }
  } catch (error) {
    return { kind: 'failed', error: toWire(error) }
  }
}

/** The value of a reply. Throws what the other side threw. */
export function valueOf(reply: Reply): unknown {
  if (reply.kind === 'done') return reply.value
  const { error } = reply
  if (error.kind === 'internal') throw error.error
  if (error.kind === 'unsupported') throw new Unsupported(error.what)
  throw new (error.kind === 'limit' ? LimitError : InputError)(error.message, error.span, error.fix)
}

export const HEADER_BYTES = 4

/** A message as it crosses the pipe: its length, then its structured clone. */
export function frame(message: Job | ChildMessage): Buffer {
  const body = serialize(message)
  const header = Buffer.alloc(HEADER_BYTES)
  header.writeUInt32LE(body.length)
  return Buffer.concat([header, body])
}
