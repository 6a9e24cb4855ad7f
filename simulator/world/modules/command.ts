import { AnsibleError } from '../../base/errors'
import { shellSplit, Unknown } from '../../values'
import { ModuleFailure } from '../arguments'
import { textOf } from '../content'
import type { Module, ModuleResult } from '../model'
import { sourceAt } from '../shell/files'
import { runLine, runWords, type Finished } from '../shell/run'
import type { HostTask } from '../task'

const skipped = (why: string): ModuleResult => ({ changed: false, rc: 0, stdout: `skipped, since ${why}`, stderr: '' })

/** Runs a command line, or argv, under the task's `chdir`, `creates` and `removes`. */
export function runCommand(
  task: HostTask,
  command: string | readonly string[] | Unknown,
  shell: boolean,
): ModuleResult {
  const { args, disk } = task
  const chdir = args.text('chdir')
  const folder = chdir ? task.path(chdir) : task.workingFolder
  if (chdir && !sourceAt(task, folder)) {
    throw new ModuleFailure(`Unable to change directory before execution: No such file or directory: '${chdir}'`)
  }
  const [creates, removes] = ['creates', 'removes'].map((name) => {
    const path = args.text(name)
    return path ? task.path(path, folder) : undefined
  })
  if (creates && disk.glob(creates).length > 0) return { cmd: command, ...skipped(`${args.text('creates')} exists`) }
  if (removes && disk.glob(removes).length === 0) {
    return { cmd: command, ...skipped(`${args.text('removes')} does not exist`) }
  }
  if (task.call.checkMode) return { changed: false, skipped: true, msg: 'skipped, running in check mode' }

  const cmd = typeof command === 'string' && !shell ? split(command) : command
  const { rc, stdout, stderr, unrecognised } = execute(task, cmd, folder)
  if (unrecognised) task.guess()
  if (unrecognised && creates && !/[*?]/.test(creates) && !disk.exists(creates)) {
    task.write(creates, '', { fidelity: 'partial' })
  }
  if (unrecognised && removes) disk.remove(removes)
  const text = textOf(stdout)
  return {
    changed: true,
    cmd,
    rc,
    stdout: typeof text === 'string' ? text.replace(/[\r\n]+$/, '') : text,
    stderr,
    ...(rc === 0 ? {} : { failed: true, msg: 'non-zero return code' }),
  }
}

function execute(task: HostTask, command: string | readonly string[] | Unknown, folder: string): Finished {
  if (command instanceof Unknown) {
    task.disk.doubt()
    task.world.options.model?.missed(task)
    return { rc: 0, stdout: '', stderr: '', unrecognised: command.reason }
  }
  const input = task.args.raw('stdin')
  const start = { task, folder, input: input instanceof Unknown ? input : task.args.text('stdin') }
  return typeof command === 'string' ? runLine(command, start) : runWords(command, start)
}

function split(line: string): string[] {
  try {
    return shellSplit(line)
  } catch (error) {
    throw error instanceof AnsibleError ? new ModuleFailure(`MODULE FAILURE: ${error.message}`, { rc: 1 }) : error
  }
}

function command(task: HostTask): ModuleResult {
  const { args } = task
  const raw = args.raw('_raw_params', 'cmd', 'argv')
  const line =
    raw instanceof Unknown ? raw : Array.isArray(raw) ? args.texts('argv', 'cmd') : args.text('_raw_params', 'cmd')
  if (line === undefined || (typeof line === 'string' && !line.trim())) {
    throw new ModuleFailure('no command given', { rc: 256 })
  }
  return runCommand(task, line, task.call.module === 'raw' || args.flag('_uses_shell') === true)
}

export const COMMAND_MODULES: Readonly<Record<string, Module>> = {
  command,
  raw: command,
  script: (task) => runCommand(task, new Unknown('the work of a script'), true),
}
