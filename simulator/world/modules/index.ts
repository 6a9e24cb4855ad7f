import type { Module, ModuleResult } from '../model'
import type { HostTask } from '../task'
import { COMMAND_MODULES } from './command'
import { FILE_MODULES } from './files'
import { find } from './find'
import { iniFile } from './ini'
import { asyncStatus } from './jobs'
import { LINE_MODULES } from './lines'
import { NETWORK_MODULES } from './network'
import { PACKAGE_MODULES } from './packages'
import { checkParameters } from './parameters'
import { SERVICE_MODULES } from './services'
import { setup } from './setup'
import { TRANSFER_MODULES } from './transfer'

const MODULES = new Map<string, Module>(
  Object.entries({
    ...COMMAND_MODULES,
    ...FILE_MODULES,
    ...LINE_MODULES,
    ...NETWORK_MODULES,
    ...PACKAGE_MODULES,
    ...SERVICE_MODULES,
    ...TRANSFER_MODULES,
    async_status: asyncStatus,
    find,
    ini_file: iniFile,
    setup,
  }),
)

/** One of Ansible's own modules. One that is not modelled succeeds, and may have written at the paths that it names. */
export function runCoreModule(task: HostTask): ModuleResult {
  checkParameters(task.call)
  const module = MODULES.get(task.call.module)
  if (module) return module(task)
  for (const value of task.call.args.values()) {
    if (typeof value === 'string' && /^[/~]\S+$/.test(value)) task.disk.doubt(task.path(value))
  }
  task.guess()
  return { changed: true }
}
