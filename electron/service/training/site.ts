import { cpSync } from 'node:fs'
import { join, resolveFrom } from '../../../simulator/base/paths'
import type { PredictRequest } from '../../../simulator/predict/request'
import { diskFiles } from '../disk-files'
import { within, type Exercise } from './course'

export const START = 'start'
export const SITE = 'site'
export const SITE_FILES = { facts: 'facts.json', images: 'images.txt', packages: 'packages.txt' } as const

export type SitePaths = Pick<PredictRequest, 'images' | 'packages'> & { readonly facts: string[] }

/** The site as the trainer wrote it, which a student cannot change. */
export function siteOf({ folder }: Exercise): SitePaths {
  const [facts, images, packages] = Object.values(SITE_FILES).map((name) => {
    const path = within(folder, `${SITE}/${name}`)
    return diskFiles.kind(path) && path
  })
  return { facts: facts ? [facts] : [], images, packages }
}

/** The whole install at the exercise's site, from the inventory in a folder. By default that is the broken one. */
export function requestIn(exercise: Exercise, folder = within(exercise.folder, START)): PredictRequest {
  const { root, playbook, inventories, controlHost, ansible } = exercise
  return {
    ...siteOf(exercise),
    playbook: resolveFrom(root, playbook),
    inventories: inventories.map((path) => resolveFrom(folder, path)),
    controlHost,
    ansibleVersion: ansible,
    workingFolder: root,
  }
}

/** Gives a student their own copy of the inventory. A real run of the lab looks for the site beside it. */
export function copyStart({ folder }: Exercise, target: string): void {
  const filter = (source: string): boolean => Boolean(within(folder, source))
  for (const source of [START, SITE].map((name) => join(folder, name)).filter((path) => diskFiles.kind(path))) {
    cpSync(source, target, { recursive: true, dereference: true, filter })
  }
}
