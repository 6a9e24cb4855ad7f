import type { BUNDLE_EXTENSION } from '../../../electron/service/bundles/extension'
import { pickPath } from '../../app/ask'
import { toast, withProgress } from '../../app/toasts.svelte'

export const EXTENSION: typeof BUNDLE_EXTENSION = '.phasecast'

/** Asks where, proposing a file that is named after `subject`. Gives whether it was saved. */
export async function saveAs(
  title: string,
  subject: string,
  extension: string,
  save: (path: string) => Promise<unknown>,
): Promise<boolean> {
  const path = await pickPath({ title, kind: 'save', start: subject.replace(/[^\p{L}\d]+/gu, '-') + extension })
  if (!path) return false
  await withProgress('Saving', save(path))
  toast(`Saved as ${path}`, { tone: 'pass' })
  return true
}
