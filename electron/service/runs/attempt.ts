import { z } from 'zod'

export const overridesSchema = z.record(z.string(), z.json())
export type Overrides = z.infer<typeof overridesSchema>

/** What one attempt runs. */
const stepSchema = z.object({
  /** `install` is the workspace's own playbook, which runs many phases. */
  kind: z.enum(['phase', 'install', 'playbook', 'uninstall']),
  /** The step of the plan that it is, for the kind `phase`. */
  phase: z.string().optional(),
  title: z.string(),
  /** From the tree's root. */
  playbook: z.string(),
})
export type Step = z.infer<typeof stepSchema>

export const removesSomething = ({ playbook }: Step): boolean => /uninstall/.test(playbook)

const place = { phase: z.string().nullable(), task: z.string().nullable(), path: z.string().nullable() }

/** What was predicted for the very command, before it ran. */
const forecastSchema = z.object({
  outcome: z.enum(['pass', 'fail', 'at-risk', 'unknown']),
  ...place,
  message: z.string(),
  /** At risk only because an earlier run stopped at this task, which may or may not happen again. */
  retry: z.boolean().optional(),
})
export type Forecast = z.infer<typeof forecastSchema>

const phaseSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** `partial`: it ran to its end, but without hosts that had failed earlier in the run. */
  status: z.enum(['complete', 'failed', 'interrupted', 'partial', 'running']),
  seconds: z.number().optional(),
})
export type RunPhase = z.infer<typeof phaseSchema>

const failureSchema = z.object({ ...place, hosts: z.array(z.string()), message: z.string() })
export type RunFailure = z.infer<typeof failureSchema>

const resultSchema = z.object({
  outcome: z.enum(['complete', 'failed', 'interrupted']),
  /** Ansible's status. A run that was cut off has none, and nor has a log. */
  exit: z.number().optional(),
  seconds: z.number().optional(),
  resultCount: z.number(),
  /** Whether any task changed a host. */
  changed: z.boolean(),
  phases: z.array(phaseSchema),
  failures: z.array(failureSchema),
  /** The task that an interrupted run was at. */
  stoppedAt: z.string().optional(),
  /** The telling lines of what the run printed about its failure. */
  clues: z.array(z.object({ text: z.string(), count: z.number(), meaning: z.string().optional() })),
})
export type Result = z.infer<typeof resultSchema>

export const attemptSchema = z.object({
  step: stepSchema,
  /** A log may have no times. */
  started: z.iso.datetime().optional(),
  origin: z.enum(['here', 'ssh', 'script', 'log', 'simulated']),
  /** The process that started it. */
  owner: z.number().optional(),
  /** Part of its folder's name on a control host elsewhere, where others' attempts may have the same numbers. */
  token: z.string().regex(/^\w+$/).optional(),
  command: z.string().optional(),
  /** With secrets masked. Ansible reads the real values from a file that is deleted when the run ends. */
  overrides: overridesSchema,
  inventory: z.object({
    version: z.string(),
    /** Each of the user's files by its path, and its copy by its name in the attempt's `inventory` folder. */
    files: z.array(z.object({ path: z.string(), copy: z.string().regex(/^(?!.*(^|[/\\])\.\.([/\\]|$))/) })),
  }),
  forecast: forecastSchema.optional(),
  /** Tells an imported run from others, so that it is imported once. */
  digest: z.string().optional(),
  /** The file that it was imported from. */
  source: z.string().optional(),
  /** Written once, when the run is known to be over. */
  result: resultSchema.optional(),
})
export type AttemptRecord = z.infer<typeof attemptSchema>

export interface Attempt extends AttemptRecord {
  /** From 1, in the order in which they joined the workspace. */
  readonly number: number
  readonly folder: string
}

/** The files of an attempt's folder. attempt.sh knows most of these names too. */
export const FILES = {
  wrapper: 'attempt.sh',
  command: 'command.sh',
  overrides: 'overrides.json',
  recorder: 'recorder',
  inventory: 'inventory',
  recording: 'recording.jsonl',
  output: 'output.log',
  group: 'group',
  exit: 'exit',
  /** Touched whenever a control host elsewhere says that the run is going on. */
  contact: 'contact',
} as const

export const folderName = (number: number): string => String(number).padStart(4, '0')
