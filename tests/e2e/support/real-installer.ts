import { existsSync } from 'node:fs'
import { join } from 'node:path'

/** A release of openshift-ansible, where PHASECAST_INSTALLERS names the folder that holds it. */
export const REAL_TREE = join(process.env.PHASECAST_INSTALLERS ?? 'installers', '3.11')

export const NO_REAL_TREE =
  !existsSync(REAL_TREE) && 'needs PHASECAST_INSTALLERS, a folder with openshift-ansible in 3.11/'
