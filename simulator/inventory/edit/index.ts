import { InputError } from '../../base/errors'
import type { TextEdit } from '../../base/span'
import type { InventoryChange } from './changes'
import { Draft, type EditOptions } from './draft'
import { isExactly, meaningOf } from './meaning'
import { byHand, carryOut } from './steps'

export { applyEdits } from '../../yaml'
export type { InventoryChange, Owner } from './changes'
export type { EditOptions } from './draft'

const VARIABLE_NAME = /^[A-Za-z_]\w*$/
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u
const HOST_PATTERN = /^[\p{L}\p{N}_[:][\p{L}\p{N}_.:[\]-]*$/u

/**
 * The edits that make these changes, one after another, and keep all comments and order. Nothing is written. The
 * result is read back, and where it is not exactly what was asked, as with a YAML anchor, InputError is thrown.
 */
export function editInventory(changes: readonly InventoryChange[], options: EditOptions): TextEdit[] {
  const draft = new Draft(options)
  for (const change of changes) {
    checkNames(change)
    const before = meaningOf(draft)
    carryOut(draft, change)
    if (!isExactly(change, before, meaningOf(draft))) throw byHand()
  }
  return draft.edits
}

function checkNames(change: InventoryChange): void {
  const check = (name: string | undefined, pattern: RegExp, kind: string): void => {
    if (name !== undefined && !pattern.test(name)) throw new InputError(`"${name}" cannot be the name of a ${kind}.`)
  }
  if (change.kind === 'set' || change.kind === 'assign') check(change.name, VARIABLE_NAME, 'variable')
  if (change.kind === 'rename') check(change.to, VARIABLE_NAME, 'variable')
  if (change.kind === 'set' && change.owner.kind === 'group') check(change.owner.name, NAME, 'group')
  if (change.kind === 'rename-host') check(change.to, NAME, 'host')
  if (change.kind === 'add-host') check(change.host, HOST_PATTERN, 'host')
  if (change.kind === 'add-host' || change.kind === 'add-group') check(change.group, NAME, 'group')
  if (change.kind === 'add-group') check(change.parent, NAME, 'group')
}
