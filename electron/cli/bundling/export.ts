import type { parseArgs } from 'node:util'
import { basename, dirname } from '../../../simulator/base/paths'
import { plural, printable } from '../../../simulator/base/text'
import { findRoot } from '../../../simulator/predict/root'
import { packBundle } from '../../service/bundles/archive'
import type { Bundle } from '../../service/bundles/bundle'
import { courseBundle, draftBundle, type Preview } from '../../service/bundles/export'
import { diskFiles, toSimulatorPath } from '../../service/disk-files'
import { closeSimulators } from '../../service/prediction/simulators'
import { writeAtomically } from '../../service/store'
import { passwordsOf } from '../../service/vault/passwords'
import { findWorkspace, newWorkspaceId, type Workspace } from '../../service/workspaces'
import { UsageError } from '../command'
import type { EXPORT_OPTIONS } from '../commands/bundle'
import { checkNotAnInput } from '../output-file'
import { requestWithoutPasswords } from '../prediction'
import { named } from '../running/workspace'
import { givenPasswords } from '../vault-passwords'

type Parsed = ReturnType<typeof parseArgs<{ options: typeof EXPORT_OPTIONS; allowPositionals: true }>>

/** With the history and settings of the window's workspace for these files, where there is one. None is made. */
function workspaceOf({ values, positionals }: Parsed): Workspace {
  const stored = values.workspace === undefined ? undefined : named(values.workspace)
  if (stored && (positionals.length > 0 || values.inventory)) throw new UsageError('give -i or --workspace, not both')
  const given = requestWithoutPasswords({
    positionals: stored ? [stored.playbook] : positionals,
    values: { inventory: stored?.inventories, ...values },
  })
  const { playbook, recordings = [], facts = [] } = given
  const install = { root: stored?.root ?? findRoot(diskFiles, playbook), inventories: [...given.inventories] }
  const known = stored ?? findWorkspace(install)
  return {
    ...{ id: newWorkspaceId(), origin: 'site', controlHost: 'here', silenced: {}, fixedOnHost: [], openedAt: '' },
    name: basename(dirname(install.inventories[0]!)) || 'Site',
    ...known,
    ...install,
    playbook,
    recordings: [...new Set([...(known?.recordings ?? []), ...recordings])],
    facts: [...new Set([...(known?.facts ?? []), ...facts])],
    images: given.images ?? known?.images,
    packages: given.packages ?? known?.packages,
    ansibleVersion: given.ansibleVersion ?? known?.ansibleVersion,
  }
}

function describe({ files, leftOut, secrets, names, verdicts }: Preview, keepSecrets: boolean): string[] {
  const tree = files.filter(({ part }) => part === 'tree')
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : []
  return [
    ...section('Goes in', [
      ...files
        .filter(({ part }) => part !== 'tree')
        .map(({ name, changed }) => `${name}${changed ? ' (changed)' : ''}`),
      `tree/: ${plural(tree.length, 'file')}, ${tree.filter(({ changed }) => changed).length} changed`,
    ]),
    ...section('Left out', leftOut),
    ...section(
      'Replaced (keep this list: it is not in the bundle)',
      names.map((pair) => pair.join(' -> ')),
    ),
    keepSecrets
      ? 'Passwords, tokens and keys are IN this bundle.'
      : `Stand-ins took the place of ${plural(secrets, 'secret')}.`,
    verdicts.own === verdicts.bundled
      ? `The bundle predicts the same: ${verdicts.own}.`
      : `The bundle predicts DIFFERENTLY: ${verdicts.bundled}. Here it is: ${verdicts.own}.`,
  ]
}

async function save(bundle: Bundle, output: string): Promise<void> {
  writeAtomically(toSimulatorPath(output), await packBundle(bundle))
  console.log(`Wrote ${output}.`)
}

export async function exportBundle(parsed: Parsed): Promise<number> {
  const { course, output, 'keep-secrets': keepSecrets = false, 'replace-names': replaceNames = false } = parsed.values
  if (course !== undefined) {
    if (output === undefined || replaceNames) throw new UsageError('a course goes as it is: give only -o FILE')
    await save(courseBundle(toSimulatorPath(course)), output)
    return 0
  }
  const workspace = workspaceOf(parsed)
  if (output !== undefined) checkNotAnInput(output, workspace)
  const vaultPasswords = [...(await givenPasswords(parsed.values)), ...passwordsOf(workspace)]
  const options = { keepSecrets, replaceNames, vaultPasswords }
  const { bundle, preview } = await draftBundle(workspace, options).finally(closeSimulators)
  console.log(printable(describe(preview, keepSecrets).join('\n')))
  if (output === undefined) console.log('Nothing was written. Add -o FILE.phasecast to write it.')
  else await save(bundle, output)
  return 0
}
