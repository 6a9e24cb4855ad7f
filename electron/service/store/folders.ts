import envPaths from 'env-paths'
import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'

/** Where this user's workspaces and preferences live. */
export const dataFolder = (): string =>
  resolve(process.env.PHASECAST_HOME || envPaths('phasecast', { suffix: '' }).data)

export function makePrivateFolder(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  return folder
}
