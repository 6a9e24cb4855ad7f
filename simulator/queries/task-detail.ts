import type { Masker } from '../base/secrets'
import type { Span } from '../base/span'
import type { Outcome } from '../engine/run'
import { maskedYaml } from '../explain/masked-yaml'
import { learnSecrets } from '../predict/secrets'
import { pyStr, Unknown, type Value } from '../values'
import type { Query } from './registry'

/** Of each text, which the window lays out in one frame. */
const MAX_CHARACTERS = 200_000

export interface Excerpt {
  readonly text: string
  /** The length of the whole, where `text` is only its start. */
  readonly cutFrom?: number
}

export interface TaskDetail {
  readonly action: string
  readonly play: string
  readonly span?: Span
  /** The host that it ran on, where it was delegated. */
  readonly target?: string
  readonly message?: Excerpt
  /** The task has `no_log`, so what it was given and what it gave are left out. */
  readonly hidden: boolean
  /** Its `when`, where it was skipped. */
  readonly conditions: readonly string[]
  /** As YAML, with a list entry for each item of a loop. */
  readonly args?: Excerpt
  readonly result?: Excerpt
  /** What `copy` or `template` sent to the host. */
  readonly files: readonly (Excerpt & { readonly path: string })[]
}

declare module './registry' {
  interface Queries {
    'task-detail': { params: { step: number; host: string }; result: TaskDetail | null }
  }
}

const excerptOf = (text: string): Excerpt =>
  text.length > MAX_CHARACTERS ? { text: text.slice(0, MAX_CHARACTERS), cutFrom: text.length } : { text }

const yamlOf = (value: Value, masker: Masker): Excerpt => excerptOf(maskedYaml(value, masker))

function fileOf({ args, content }: Outcome, masker: Masker): TaskDetail['files'] {
  if (content === undefined) return []
  const path = masker.text(pyStr(args?.get('dest') ?? 'the file'))
  const text = content instanceof Unknown ? `Unknown: ${content.reason}` : pyStr(content)
  return [{ path, ...excerptOf(masker.text(text)) }]
}

/** What one task was given on one host, and what came of it, without secrets. */
export const query: Query<'task-detail'> = ({ run, masker }, params) => {
  const step = run.steps.find(({ index }) => index === params.step)
  const result = step?.results.find(({ host }) => host === params.host)
  if (!step || !result) return null
  const shared = {
    ...{
      action: step.action,
      play: masker.text(step.play.name),
      span: step.span,
      target: result.target,
      hidden: step.noLog,
    },
    conditions: result.status === 'skipped' ? step.conditions.map((condition) => masker.text(pyStr(condition))) : [],
  }
  if (step.noLog) return { ...shared, files: [] }
  learnSecrets(masker, result)
  const outcomes = result.items ?? [result]
  const given = outcomes.flatMap(({ args }) => (args?.size ? [args] : []))
  return {
    ...shared,
    message: result.message ? excerptOf(masker.text(result.message)) : undefined,
    args: given.length > 0 ? yamlOf(result.items ? given : given[0]!, masker) : undefined,
    result: yamlOf(result.result, masker),
    files: outcomes.flatMap((outcome) => fileOf(outcome, masker)),
  }
}
