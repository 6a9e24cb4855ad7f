import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { diskFiles, toSimulatorPath } from './disk-files'

function nearestWith(name: string, folder = dirname(fileURLToPath(import.meta.url))): string | undefined {
  if (existsSync(join(folder, name))) return folder
  return dirname(folder) === folder ? undefined : nearestWith(name, dirname(folder))
}

/** The folder that holds `fixtures`, in a checkout, an npm install or a packaged app. */
function packageFolder(): string {
  const folder = nearestWith('fixtures')
  if (!folder) throw new Error('This copy of Phasecast is incomplete: its fixtures folder is missing.')
  return folder
}

/** Something that ships with the app, as the simulator spells its path. */
export const fixture = (path: string): string =>
  diskFiles.realPath(toSimulatorPath(join(packageFolder(), 'fixtures', path)))

/** The build that is running. Tests that import the source get `dist`. */
export const buildFolder = (): string => nearestWith('phasecast.cjs') ?? join(packageFolder(), 'dist')
