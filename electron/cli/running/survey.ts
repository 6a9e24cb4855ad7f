import { parseArgs } from 'node:util'
import type { FactsTable } from '../../../simulator/openshift/site'
import { toSimulatorPath } from '../../service/disk-files'
import { readFactsFile } from '../../service/site/facts-file'
import { exportSurvey, runSurvey } from '../../service/site/survey'
import { Console } from './console'
import { optionsFrom, START_OPTIONS } from './start'
import { withWorkspace, WORKSPACE_OPTIONS } from './workspace'

const OPTIONS = {
  ...WORKSPACE_OPTIONS,
  verbose: START_OPTIONS.verbose,
  user: START_OPTIONS.user,
  'private-key': START_OPTIONS['private-key'],
  'ask-pass': START_OPTIONS['ask-pass'],
  'ask-become-pass': START_OPTIONS['ask-become-pass'],
  output: { type: 'string', short: 'o' },
  export: { type: 'string' },
} as const

/** Runs the survey in this terminal, and gives its answers. With `--export` there are none. */
export async function survey(args: string[]): Promise<{ facts: FactsTable; output?: string } | undefined> {
  const parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  const { export: folder, output } = parsed.values
  if (folder !== undefined) {
    exportSurvey(toSimulatorPath(folder))
    console.log(`Wrote the survey in ${folder}. On the control host: ansible-playbook -i INVENTORY survey.yml`)
    return undefined
  }
  // A file that cannot be added to is refused before the hosts are troubled.
  if (output !== undefined) readFactsFile(toSimulatorPath(output))
  const { table } = await withWorkspace(parsed, {}, ({ workspace }) => {
    const shown = new Console()
    return runSurvey(workspace, shown.terminal, optionsFrom(parsed.values, workspace)).finally(() => shown.close())
  })
  return { facts: table, output }
}
