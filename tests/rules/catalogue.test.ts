import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { SECTIONS, severityOf, type Entry } from '../../simulator/openshift/rules/catalogue'

const ROOT = join(import.meta.dirname, '../..')
const PAGE = join(ROOT, 'docs/findings.md')

const INTRODUCTION = `# Findings

A finding is a mistake that no task of the installer stops at. Most show only as a time-out, or after the install.

| Severity | Meaning |
| --- | --- |
| \`error\` | The install will very likely fail, or leave a component that cannot run. The outcome is \`at-risk\`. |
| \`warning\` | It may fail, or it will not do what was meant. |
| \`info\` | Worth knowing. |

Each finding has a key, such as \`retired-variable:openshift_ip\`, which edits elsewhere do not change. Silence a finding in the window, or with \`--silence KEY=REASON\`. It is still listed, with the reason, and does not count towards the outcome.

This page is made from \`simulator/openshift/rules/catalogue\` by \`npx vitest run tests/rules/catalogue -u\`.`

/** Variables, groups and placeholders, which Markdown would otherwise take for emphasis or links. */
const withCode = (text: string) => text.replace(/\b\w+_\w+(=\w+)?|\[[\w:]+\]|\$\{\w+\}/g, '`$&`')

function describeEntry([id, entry]: [string, Entry]) {
  const milder = entry.milder ? `, or \`${severityOf(entry, true)}\` where ${withCode(entry.milder)}` : ''
  return `### ${id}\n\n\`${entry.severity}\`${milder}.\n\n${withCode(entry.meaning)}\n\nWhat to do: ${withCode(entry.advice)}`
}

test('docs/findings.md is made from the catalogue', async () => {
  const sections = Object.entries(SECTIONS).flatMap(([title, entries]) => [
    `## ${title}`,
    ...Object.entries<Entry>(entries).map(describeEntry),
  ])
  const page = await format([INTRODUCTION, ...sections].join('\n\n'), {
    ...(await resolveConfig(PAGE)),
    filepath: PAGE,
  })
  await expect(page).toMatchFileSnapshot(PAGE)
})

test("the catalogue has each of the inventory's misreadings, and no others", () => {
  const folder = join(ROOT, 'simulator/inventory')
  const sources = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'))
  const ids = sources.flatMap(
    (path) => readFileSync(join(folder, path), 'utf8').match(/(?<=\bid(: | = )')[a-z\d-]+/g) ?? [],
  )
  expect(Object.keys(SECTIONS['What Ansible misreads']).sort()).toEqual([...new Set(ids)].sort())
})
