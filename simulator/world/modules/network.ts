import { basename, join } from '../../base/paths'
import { Unknown } from '../../values'
import { ModuleFailure } from '../arguments'
import type { Module, ModuleResult } from '../model'
import { contact } from '../shell/network'
import type { HostTask } from '../task'

function urlOf(task: HostTask): string {
  const url = task.args.required('url')
  if (!/^\w+:\/\//.test(url)) throw new ModuleFailure(`unknown url type: ${url}`, { status: -1 })
  contact(task, url)
  return url
}

function uri(task: HostTask): ModuleResult {
  const url = urlOf(task)
  const [status = '200'] = task.args.texts('status_code')
  const body = new Unknown(`the answer of ${url}`)
  task.guess()
  // Health endpoints answer with this word by convention.
  const content = /\/(healthz|readyz|livez)\b/.test(url) ? 'ok' : body
  return { changed: false, url, status: Number(status), msg: 'OK', content, json: body }
}

function download(task: HostTask): ModuleResult {
  const [url, given] = [urlOf(task), task.path(task.args.required('dest'))]
  const dest = task.disk.find(given).kind === 'directory' ? join(given, basename(url)) : given
  const changed = !task.disk.exists(dest) || task.args.flag('force') === true
  if (changed) task.write(dest, new Unknown(`the download of ${url}`), { fidelity: 'modelled' })
  return { changed, url, dest, status_code: 200 }
}

function clone(task: HostTask): ModuleResult {
  contact(task, task.args.required('repo', 'name'))
  const dest = task.path(task.args.required('dest'))
  task.disk.makeFolder(dest)
  task.disk.doubt(dest)
  return { changed: true, after: new Unknown('the commit that git checks out') }
}

/** Ports open, but a file that is surely missing does not appear by itself. */
function waitFor(task: HostTask): ModuleResult {
  const state = task.args.choice('state', ['absent', 'drained', 'present', 'started', 'stopped']) ?? 'started'
  const path = task.args.text('path')
  const found = path === undefined ? undefined : task.disk.find(task.path(path))
  if (found?.kind === 'absent' && found.certainty === 'sure' && /^(present|started)$/.test(state)) {
    // A service that the run started may yet write it, unless the run only ever edited files.
    if (!task.call.local) task.guess()
    throw new ModuleFailure(`Timeout when waiting for file ${path}`)
  }
  return { changed: false, elapsed: 0, state, path }
}

export const NETWORK_MODULES: Readonly<Record<string, Module>> = {
  uri,
  get_url: download,
  git: clone,
  wait_for: waitFor,
  wait_for_connection: () => ({ changed: false, elapsed: 0 }),
  reboot: () => ({ changed: true, rebooted: true, elapsed: 0 }),
  ping: (task) => ({ changed: false, ping: task.args.text('data') ?? 'pong' }),
}
