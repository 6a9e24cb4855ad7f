import { describe, expect, test } from 'vitest'
import { lacksCollections, NO_COLLECTIONS } from '../support/real-ansible'
import stored from '../cases/jinja/expected.json'
import { ansiblePython, families, runReal } from '../cases/jinja/real.js'
import { generatedTemplates } from './expressions'
import { gist, outcomeOf } from './support'

const { versions, results } = stored
const gists = (templates, outcome) =>
  Object.fromEntries(templates.map((template, index) => [template, gist(outcome(template, index))]))
const later = (template) => results[template].later ?? results[template]

describe.each(Object.entries(families))('the %s cases', (_, templates) => {
  test(`give what Ansible ${versions.base} gave`, () => {
    const ours = gists(templates, (template) => outcomeOf(template, versions.base))
    expect(ours).toEqual(gists(templates, (template) => results[template]))
  })

  test(`give what Ansible ${versions.later} gave, in its dialect`, () => {
    expect(gists(templates, (template) => outcomeOf(template, versions.later))).toEqual(gists(templates, later))
  })
})

test("syntax errors and undefined values are reported in Ansible's words", () => {
  const worded = Object.entries(results).filter(([, { error, undefined: missing }]) =>
    /^template error|^'[^']*' (is undefined|has no)/.test(error ?? missing ?? ''),
  )
  expect(worded.length).toBeGreaterThan(50)
  for (const [template, result] of worded) expect(result, template).toMatchObject(outcomeOf(template, versions.base))
})

const python = ansiblePython()
const installed = python && runReal(python, []).version
const comparable = installed?.startsWith(versions.later.replace(/\d+$/, ''))
if (!comparable) console.warn(`Ansible ${versions.later} is not on PATH, so templates are not compared with it live.`)

describe.skipIf(!comparable)('the installed Ansible', () => {
  test('still gives the stored results', ({ skip }) => {
    skip(lacksCollections, NO_COLLECTIONS)
    const { networks: _needsNetaddr, ...rest } = families
    const templates = Object.values(rest)
      .flat()
      .filter((template) => !template.includes('json_query'))
    const real = runReal(python, templates).results
    expect(gists(templates, (_, index) => real[index])).toEqual(gists(templates, later))
  })

  test('agrees on generated expressions', () => {
    const generated = generatedTemplates(600, 1)
    const all = runReal(python, generated).results
    // Ansible gives a template back untouched where Jinja fails while it folds constants.
    const templates = generated.filter((template, index) => all[index].value !== JSON.stringify(template))
    const real = templates.map((template) => all[generated.indexOf(template)])
    // Which of two faults in one expression is met first is not compared, nor the order of a set.
    const loosely = ({ value }, template) => ({
      value: /unique|union|intersect|difference/.test(template) && value ? [...value].sort().join('') : value,
    })
    expect(gists(templates, (template) => loosely(outcomeOf(template, installed), template))).toEqual(
      gists(templates, (template, index) => loosely(real[index], template)),
    )
  })
})
