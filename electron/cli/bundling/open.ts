import { printable } from '../../../simulator/base/text'
import { openBundle } from '../../service/bundles/open'
import { toSimulatorPath } from '../../service/disk-files'
import { closeSimulators, withSimulator } from '../../service/prediction/simulators'
import { requestFor } from '../../service/workspaces'
import { FORMATS } from '../format'
import { EXIT_CODES } from '../prediction'

export async function openAndPredict(file: string, formatName: 'json' | 'text'): Promise<number> {
  const opened = await openBundle(toSimulatorPath(file))
  if (opened.kind === 'course') {
    console.error(`The course is now among your exercises, in ${opened.folder}.`)
    return 0
  }
  const { workspace } = opened
  console.error(`Opened "${printable(workspace.name)}" as the workspace ${workspace.id}.\n`)
  const [request, format] = [await requestFor(workspace), await FORMATS.get(formatName)!()]
  return withSimulator(workspace.id, async (simulator) => {
    const verdict = await simulator.predict(request, { untrusted: true })
    console.log(await format(verdict, request, simulator))
    return EXIT_CODES[verdict.outcome]
  }).finally(closeSimulators)
}
