// Seeded edits of an INI inventory: the settings that people copy from the example, and the slips that they make.

export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  return (choices) => choices[Math.floor(next() * choices.length)]
}

const ODD_VALUES = [
  '',
  'true',
  'False',
  'no',
  '0',
  '3.10',
  'text',
  "['a']",
  "{'a': 'b'}",
  'a=b',
  '{{ nowhere }}',
  '/absent/file',
]
const EXTRA_GROUPS = ['lb', 'nfs', 'etcd', 'masters', 'nodes', 'glusterfs', 'new_nodes']

const isSetting = (line) => /^\w+=/.test(line)
const isHost = (line) => /^[\w[\]:-]+\.\w/.test(line) && !isSetting(line)
const nameOf = (line) => line.slice(0, line.indexOf('='))

/** The example inventory's commented settings, each with those on the lines right after it. */
export const examplesIn = (text) =>
  text
    .split('\n')
    .map((line) => (/^#\w+=/.test(line) && !/lookup\(/.test(line) ? line.slice(1) : ''))
    .join('\n')
    .split(/\n\n+/)
    .map((paragraph) => paragraph.split('\n').filter(Boolean))
    .filter((lines) => lines.length > 0)

function slip(text, pick) {
  const at = pick([...text].map((_, index) => index))
  return text.slice(0, at) + pick(['', '', text[at] + text[at], text[at].toUpperCase()]) + text.slice(at + 1)
}

const change = (lines, wanted, pick, edit) => {
  const at = pick(lines.flatMap((line, index) => (wanted(line) ? [index] : [])))
  return lines.flatMap((line, index) => (index === at ? edit(line) : [line]))
}

const addSettings = (lines, added) => lines.flatMap((line) => (line === '[OSEv3:vars]' ? [line, ...added] : [line]))

const slipInValue = (line, pick) => `${nameOf(line)}=${slip(line.slice(line.indexOf('=') + 1) || 'x', pick)}`

const EDITS = [
  (lines, pick, examples) => addSettings(lines, pick(examples)),
  (lines, pick, examples) => addSettings(lines, [...pick(examples), ...pick(examples), ...pick(examples)]),
  (lines, pick, examples) => addSettings(lines, [pick(pick(examples)), pick(pick(examples))]),
  (lines, pick, examples) =>
    addSettings(
      lines,
      change(pick(examples), isSetting, pick, (line) => [slipInValue(line, pick)]),
    ),
  (lines, pick, examples) =>
    addSettings(
      lines,
      change(pick(examples), isSetting, pick, (line) => [`${nameOf(line)}=${pick(ODD_VALUES)}`]),
    ),
  (lines, pick, examples) => addSettings(lines, [`${nameOf(pick(pick(examples)))}=${pick(ODD_VALUES)}`]),
  (lines, pick) =>
    change(lines, isSetting, pick, (line) =>
      pick([[], [slipInValue(line, pick)], [`${nameOf(line)}=${pick(ODD_VALUES)}`]]),
    ),
  (lines, pick) => change(lines, isHost, pick, (line) => pick([[], [slip(line, pick)], [line.split(' ')[0]]])),
  (lines, pick) => [
    ...lines,
    `[${pick(EXTRA_GROUPS)}]`,
    pick([...lines.filter(isHost), 'spare.example.com']).split(' ')[0],
  ],
]

/** The inventory after one or two edits. */
export function randomEdit(inventory, examples, pick) {
  const edit = (lines) => pick(EDITS)(lines, pick, examples)
  const once = edit(inventory.split('\n'))
  return `${(pick([true, false]) ? edit(once) : once).join('\n')}\n`
}
