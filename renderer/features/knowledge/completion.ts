import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete'
import type { Extension, Text } from '@codemirror/state'
import { prediction } from '../../app/prediction.svelte'
import type { Language } from '../../editor/languages'
import { names, type Names } from './answers'
import { card } from './card'
import VariableCard from './VariableCard.svelte'

const plain = (labels: readonly string[]): Completion[] => labels.map((label) => ({ label }))

const variables = ({ variables: all }: Names, suffix: string): Completion[] =>
  all.map(({ name, values }) => ({
    label: name,
    apply: name + suffix,
    boost: values ? 20 : 0,
    info: async () => card(VariableCard, { name, answer: await prediction.query('variable', { name }), brief: true }),
  }))

function valuesOf(known: Names, name: string): Completion[] {
  if (name === 'openshift_node_group_name') return plain(known.table.nodeGroups)
  return plain(known.variables.find((variable) => variable.name === name)?.values ?? [])
}

/** What follows the colon of the INI header above a line: `vars`, `children`, or nothing for a list of hosts. */
function sectionKind(doc: Text, line: number): string {
  for (let above = line - 1; above > 0; above--) {
    const header = /^\s*\[[^\]:]*(?::(\w+))?\]/.exec(doc.line(above).text)
    if (header) return header[1] ?? ''
  }
  return ''
}

function optionsIn(language: Language, known: Names, before: string, kind: string): Completion[] {
  const assigned = (language === 'ini' ? /(?:^|\s)(\w+) ?= ?$/ : /(\w+): +$/).exec(before)?.[1]
  if (assigned) return valuesOf(known, assigned)
  if (/\{\{[^}]*$/.test(before)) return variables(known, '')
  const isFirst = before.trim() === ''
  if (language !== 'ini') return isFirst ? variables(known, ': ') : []
  if (before.trim() === '[' || (isFirst && kind === 'children')) return plain(known.groups)
  if (/^\s*\[[^\]]*:$/.test(before)) return plain(['vars', 'children'])
  if (kind === 'vars') return isFirst ? variables(known, '=') : []
  return isFirst ? plain(known.hosts) : /\s$/.test(before) ? variables(known, '=') : []
}

async function complete(language: Language, context: CompletionContext): Promise<CompletionResult | null> {
  const line = context.state.doc.lineAt(context.pos)
  const { from, text } = context.matchBefore(/[\w.-]*/) ?? { from: context.pos, text: '' }
  const before = line.text.slice(0, from - line.from)
  if (/^\s*[#;]/.test(before) || (text === '' && !context.explicit && !/(=|^\[)$/.test(before))) return null
  const known = await names()
  const kind = language === 'ini' ? sectionKind(context.state.doc, line.number) : ''
  return known ? { from, options: optionsIn(language, known, before, kind), validFor: /^[\w.-]*$/ } : null
}

/** Nothing is chosen until the user moves into the list, so Enter after a whole word still starts a new line. */
export const completion = (language: Language): Extension =>
  autocompletion({
    override: [(context) => complete(language, context)],
    selectOnOpen: false,
    interactionDelay: 0,
    icons: false,
    maxRenderedOptions: 60,
  })
