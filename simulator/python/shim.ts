import { createHash } from 'node:crypto'
import { dependencies, version } from '../../package.json'

/** The source of each file, by its path from this folder. */
export const SHIM = import.meta.glob<string>('./shim/**/*.py', { query: '?raw', import: 'default', eager: true })

/** What the snapshot of Python's memory is kept as. It changes with anything that goes into it. */
export const snapshotName = (): string =>
  `${createHash('sha256')
    .update([version, dependencies.pyodide, ...Object.entries(SHIM).flat()].join('\0'))
    .digest('hex')}.snapshot`
