import { AnsibleError } from '../base/errors'
import type { Span } from '../base/span'
import { isDict, type Dict, type Value } from '../values/value'

/** A task as written. Nodes hold nothing of where they are used, so each is parsed once and kept. */
export interface TaskNode {
  readonly kind: 'task'
  readonly name: string
  readonly action: string
  /** With its collection, where one was written. */
  readonly writtenAction: string
  readonly args: Dict
  /** A template that gives further arguments. */
  readonly argsTemplate?: string
  readonly keywords: Dict
  readonly vars?: Dict
  /** `lookup` is set for `with_*`. */
  readonly loop?: { readonly lookup?: string; readonly terms: Value }
  readonly span: Span
}

export interface BlockNode {
  readonly kind: 'block'
  readonly block: Value
  readonly rescue: Value
  readonly always: Value
  readonly keywords: Dict
  readonly vars?: Dict
}

export const parserError = (message: string, span: Span | undefined): AnsibleError =>
  new AnsibleError(message, 'AnsibleParserError', span)

export const asList = (value: Value | undefined): readonly Value[] =>
  value === undefined || value === null ? [] : Array.isArray(value) ? value : [value]

export function checkKeywords(source: Dict, valid: ReadonlySet<Value>, owner: string, span: Span | undefined): void {
  for (const key of source.keys()) {
    if (!valid.has(key)) throw parserError(`'${String(key)}' is not a valid attribute for a ${owner}`, span)
  }
}

/** The `vars` keyword, which may also be a list of mappings. */
export function readVars(value: Value | undefined, owner: string, span: Span | undefined): Dict | undefined {
  if (value === undefined || value === null || isDict(value)) return value ?? undefined
  if (Array.isArray(value) && value.every(isDict)) return new Map(value.flatMap((part) => [...part]))
  throw parserError(`Vars in a ${owner} must be specified as a dictionary, or a list of dictionaries`, span)
}
