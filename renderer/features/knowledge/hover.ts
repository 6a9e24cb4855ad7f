import { activateHover, hoverTooltip, type EditorView, type Tooltip, type TooltipView } from '@codemirror/view'
import { prediction } from '../../app/prediction.svelte'
import { names } from './answers'
import { card } from './card'
import MembersCard from './MembersCard.svelte'
import VariableCard from './VariableCard.svelte'

async function cardFor(name: string, isAssigned: boolean): Promise<(() => TooltipView) | undefined> {
  const known = await names()
  if (!known) return undefined
  const { hosts, nodeGroups } = known.table
  if (nodeGroups.includes(name)) {
    const members = hosts.filter(({ nodeGroup }) => nodeGroup === name)
    return () => card(MembersCard, { kind: 'Node group', name, members, labels: members[0]?.labels ?? [] })
  }
  if (known.groups.includes(name)) {
    const members = hosts.filter(({ allGroups }) => name === 'all' || allGroups.includes(name))
    return () => card(MembersCard, { kind: 'Group', name, members, labels: [] })
  }
  if (!isAssigned || !/^\w+$/.test(name)) return undefined
  const answer = await prediction.query('variable', { name })
  return () => card(VariableCard, { name, answer })
}

async function tooltipAt(view: EditorView, at: number): Promise<Tooltip | null> {
  const { from, text } = view.state.doc.lineAt(at)
  const word = [...text.matchAll(/[\w.-]+/g)].find(
    ({ index, 0: found }) => index <= at - from && at - from <= index + found.length,
  )
  if (!word || !prediction.verdict) return null
  const end = word.index + word[0].length
  const isAssigned = /^ ?[=:]/.test(text.slice(end)) || /\{\{[^}]*$/.test(text.slice(0, word.index))
  const create = await cardFor(word[0], isAssigned).catch(() => undefined)
  return create ? { pos: from + word.index, end: from + end, create } : null
}

export const hover = hoverTooltip(tooltipAt, { hideOnChange: true, hoverTime: 350 })

export function explainAtCursor(view: EditorView): void {
  view.focus()
  activateHover(view, view.state.selection.main.head, 1, { until: ({ selection }) => selection !== undefined })
}
