import { pathToFileURL } from 'node:url'
import { version } from '../../../package.json'
import { isAbsolute, isInside, relativeTo } from '../../../simulator/base/paths'
import { some } from '../../../simulator/base/text'
import { everyFailure, type Cause, type Failure, type Verdict } from '../../../simulator/explain/verdict'
import { CATALOGUE, type Entry } from '../../../simulator/openshift/rules/catalogue'
import type { Format } from '../format'
import { titleOf } from './text'

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const

/** What a verdict holds besides findings. */
const OUTCOMES: Readonly<Record<string, Entry>> = {
  'task-fails': {
    severity: 'error',
    meaning: 'A task of the install will fail.',
    advice: 'Mend the cause that is marked.',
  },
  'recorded-failure': {
    severity: 'warning',
    meaning: 'A task failed in a recorded run, and may again.',
    advice: 'See whether its cause is gone.',
  },
  'cannot-simulate': {
    severity: 'error',
    meaning: 'Phasecast cannot tell how the run ends.',
    advice: 'Check this part by other means.',
  },
}

interface Problem {
  readonly id: string
  /** Stays the same while lines move. */
  readonly key: string
  readonly text: string
  readonly severity?: Entry['severity']
  readonly causes?: readonly Cause[]
  readonly silenced?: string
}

function problemsOf(verdict: Verdict): Problem[] {
  const { findings, risks, unsupported } = verdict
  const failing = ({ phase, task, path, hosts, message, causes }: Failure): Problem => {
    const where = [task && ` at "${task}"`, path && ` (${path})`, hosts.length > 0 && ` on ${some(hosts)}`].filter(
      Boolean,
    )
    const text = `${titleOf(verdict, phase) ?? 'The run'} will fail${where.join('')}: ${message}`
    return { id: 'task-fails', key: `${path}:${causes[0]?.name}`, text, causes: causes.slice(0, 3) }
  }
  return [
    ...everyFailure(verdict).map(failing),
    ...findings.map((finding) => ({ ...finding, text: [finding.message, finding.advice].filter(Boolean).join(' ') })),
    ...risks.map(({ key, task, message }) => ({
      id: 'recorded-failure',
      key,
      text: `"${task}" failed before: ${message}`,
    })),
    ...unsupported.map(({ text, path }) => ({
      id: 'cannot-simulate',
      key: `${path}:${text}`,
      text: path ? `${text} (${path})` : text,
    })),
  ]
}

/** SARIF 2.1.0. Paths are written from the working folder, which in a merge gate is the repository. */
export const format: Format = (verdict, { inventories, workingFolder = verdict.tree.root }) => {
  const catalogue: Readonly<Record<string, Entry | undefined>> = { ...CATALOGUE, ...OUTCOMES }
  const locate = ({ file = '', line, column }: Partial<Cause>): object => ({
    physicalLocation: {
      artifactLocation: isInside(workingFolder, file)
        ? { uri: relativeTo(workingFolder, file).split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' }
        : { uri: pathToFileURL(file).href },
      region: { startLine: line ?? 1, startColumn: column },
    },
  })
  const problems = problemsOf(verdict)
  const results = problems.map(({ id, key, text, severity = catalogue[id]!.severity, causes = [], silenced }) => {
    // Code scanning drops a result that has no place.
    const [first = { file: inventories[0] }, ...others] = causes.filter(({ file }) => file && isAbsolute(file))
    return {
      ruleId: id,
      level: LEVELS[severity],
      // In a SARIF message, braces are placeholders and square brackets are links.
      message: { text: text.replace(/[{}]/g, '$&$&').replace(/\](?=\()/g, '\\]') },
      locations: [locate(first)],
      relatedLocations: others.map((cause, index) => ({
        id: index + 1,
        ...locate(cause),
        message: { text: cause.name },
      })),
      partialFingerprints: { 'phasecastKey/v1': key },
      suppressions: silenced === undefined ? [] : [{ kind: 'external', justification: silenced }],
    }
  })
  const rules = [...new Set(problems.map(({ id }) => id))].map((id) => {
    const { meaning = id, advice = meaning, severity = 'warning' } = catalogue[id] ?? {}
    return {
      id,
      shortDescription: { text: meaning },
      help: { text: advice },
      defaultConfiguration: { level: LEVELS[severity] },
    }
  })
  const run = {
    tool: { driver: { name: 'Phasecast', semanticVersion: version, rules } },
    originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(`${workingFolder}/`).href } },
    columnKind: 'utf16CodeUnits',
    results,
    properties: { outcome: verdict.outcome },
  }
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  )
}
