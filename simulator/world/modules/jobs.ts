import { dict, type Dict } from '../../values'
import { ModuleFailure } from '../arguments'
import type { ModuleResult } from '../model'
import type { HostTask } from '../task'

/** A job finishes at once. A task that does not wait for it learns its result from `async_status`. */
export function startJob(task: HostTask, result: Dict): Dict {
  const id = `${task.machine.jobs.size + 1}.1`
  const job = { ansible_job_id: id, started: 1, results_file: `${task.home}/.ansible_async/${id}` }
  const finished = new Map([...result, ...dict({ ...job, finished: 1 })])
  task.machine.jobs.set(id, { result: finished, reads: [...task.reads, ...task.call.reads], invented: task.invented })
  if (task.call.async?.poll !== 0) return finished
  task.source = 'modelled'
  return dict({ ...job, finished: 0, changed: true })
}

export function asyncStatus(task: HostTask): ModuleResult {
  const id = task.args.required('jid')
  const job = task.machine.jobs.get(id)
  if (!job) {
    // A recording's job ids are not the model's.
    if (task.machine.jobs.size > 0) return { ansible_job_id: id, started: 1, finished: 1, rc: 0 }
    throw new ModuleFailure('could not find job', { ansible_job_id: id, started: 1, finished: 1 })
  }
  task.restOn(job.reads)
  task.invented = job.invented
  return Object.fromEntries(job.result)
}
