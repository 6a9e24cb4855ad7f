import { InputError } from '../base/errors'
import type { Masker } from '../base/secrets'
import type { Fix } from '../base/span'
import { generalRemedies, type Remedy, type Symptoms } from '../explain/remedies'
import type { Failure } from '../explain/verdict'
import type { Setting } from '../inventory'
import { editInventory } from '../inventory/edit'
import { installerRemedies } from '../openshift/remedies'
import type { Simulated } from '.'

const MAX_FIXES = 3

/** A verdict holds no secret, so an edit that would write one out is not offered. */
export const withoutSecretEdits = (fixes: readonly Fix[], masker: Masker): Fix[] =>
  fixes.filter(({ title, edits }) =>
    [title, ...edits.map(({ insert }) => insert)].every((text) => masker.text(text) === text),
  )

/** Nothing where the change cannot be made in the text as it is written, as within a YAML anchor. */
export function fixOf({ request, files, dialect, masker }: Simulated, { title, changes }: Remedy): Fix[] {
  try {
    const edits = changes.length > 0 ? editInventory(changes, { sources: request.inventories, files, dialect }) : []
    return edits.length > 0 ? [{ title: masker.text(title), edits }] : []
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}

/** The failure with the edits that may mend it. The query `check-fix` finds out whether one does. */
export function withFixes(simulated: Simulated, failure: Failure, settings: readonly Setting[]): Failure {
  const { inventory } = simulated
  const symptoms: Symptoms = { ...failure, inventory, settings }
  const blamed = failure.causes.slice(0, 2).map(({ name }) => name)
  // To remove the earlier of two settings changes no value, so it mends no failure.
  const repairs = inventory.misreadings.flatMap(({ id, name = '', fix }) =>
    fix && id !== 'set-twice' && blamed.includes(name) ? [fix] : [],
  )
  const remedies = [...generalRemedies(symptoms), ...installerRemedies(symptoms)]
  const fixes = repairs.length > 0 ? repairs : remedies.flatMap((remedy) => fixOf(simulated, remedy))
  return { ...failure, fixes: withoutSecretEdits(fixes, simulated.masker).slice(0, MAX_FIXES) }
}
