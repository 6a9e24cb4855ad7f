import { resolve } from 'node:path'
import { BUNDLE_EXTENSION } from '../service/bundles/extension'

/** The bundles on a command line, among the switches and paths that Electron adds to it. */
export const bundlesIn = (argv: readonly string[], folder: string): string[] =>
  argv.filter((word) => word.endsWith(BUNDLE_EXTENSION) && !word.startsWith('-')).map((word) => resolve(folder, word))
