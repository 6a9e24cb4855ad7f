import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diskFiles as files } from '../../electron/service/disk-files'
import { InputError } from '../../simulator/base/errors'
import { createCaches, predict, type Environment, type PredictRequest } from '../../simulator/predict'
import { runQuery } from '../../simulator/queries'
import { pyRepr } from '../../simulator/values'
import { copyInventory, LAB } from '../support/lab'
import { newPython } from '../support/python'
import { writeTree } from '../support/simulate'
import { examplesIn, randomEdit, seeded } from './random-edit.js'

const ROUNDS = Number(process.env.PHASECAST_ROUNDS ?? 14)
const examples = examplesIn(readFileSync(join(LAB, 'inventory/hosts.example'), 'utf8'))

type Pick = <T>(choices: readonly T[]) => T

/** Each keeps the file's length or not, so that neither size nor time stands in for content. */
const TREE_EDITS: [RegExp, string][] = [
  [/\btrue\b/gi, 'false'],
  [/\bif not /g, 'if '],
  [/ == /g, ' != '],
  [/(?<=- name: )\w/g, 'X'],
  [/(?<=: \d*)\d$/gm, '7'],
  [/^ *when: .*\n/gm, ''],
  [/\bmain\.yml\b|(?<=name: )openshift_\w+$/gm, 'absent'],
]

/** Changes one place of one file, and gives what undoes that. */
function editTree(paths: string[], pick: Pick) {
  const places = paths.flatMap((path) => {
    const text = readFileSync(path, 'utf8')
    return TREE_EDITS.flatMap(([pattern, insert]) =>
      [...text.matchAll(pattern)].map((found) => ({ path, text, found, insert })),
    )
  })
  const { path, text, found, insert } = pick(places)
  writeFileSync(path, text.slice(0, found.index) + insert + text.slice(found.index + found[0].length))
  return () => writeFileSync(path, text)
}

async function answer(request: PredictRequest, environment: Environment) {
  try {
    const simulation = await predict(request, environment)
    const results = simulation.whole.run.steps.flatMap((step) => step.results.map(({ result }) => pyRepr(result)))
    return { verdict: simulation.verdict, trace: [...(await runQuery(simulation, 'trace', undefined))], results }
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message }
    throw error
  }
}

test.each([
  ['lab', 1],
  ['ha', 2],
])(
  'after random edits of the inventory %s and of the tree, what is reused equals a prediction from scratch',
  async (name, seed) => {
    const pick: Pick = seeded(seed)
    const root = writeTree({})
    cpSync(LAB, root, { recursive: true, verbatimSymlinks: true })
    const hosts = copyInventory(name)
    const request = {
      playbook: join(root, 'playbooks/deploy_cluster.yml'),
      inventories: [hosts],
      controlHost: 'here' as const,
    }
    const used = new Set<string>()
    const noting = { ...files, read: (path: string) => (used.add(path), files.read(path)) }
    const warm = { files: noting, python: await newPython(), caches: createCaches() }
    const seen = new Set([JSON.stringify(await answer(request, warm))])
    const own = [...used].filter((path) => path.startsWith(root) && files.kind(path) === 'file')
    const kinds = [/\.py$/, /\/(tasks|playbooks)\/.*\.yml$/, /\/(defaults|vars|templates)\//].map((kind) =>
      own.filter((path) => kind.test(path)),
    )

    for (let round = 0; round < ROUNDS; round++) {
      const undo = round % 2 === 1 ? editTree(kinds[round % kinds.length]!, pick) : undefined
      const overlay = undo ? undefined : { [hosts]: randomEdit(readFileSync(hosts, 'utf8'), examples, pick) }
      const reused = await answer({ ...request, overlay }, warm)
      expect(reused).toEqual(
        await answer({ ...request, overlay }, { files, python: await newPython(), caches: createCaches() }),
      )
      seen.add(JSON.stringify(reused))
      undo?.()
    }
    expect(seen.size).toBeGreaterThan(ROUNDS / 2)
  },
)
