import type { HostTask } from '../task'
import type { Invocation } from './program'

/** Notes the address, without any user and password in it. Nothing is contacted. */
export function contact(task: HostTask, url: string): void {
  task.needs('url', url.replace(/\/\/[^/]*@/, '//'), 'contact')
}

export function noteAddresses({ task, name, words }: Invocation): void {
  if (!/^(curl|wget|git|rpm|yum|pip\d?)$/.test(name)) return
  for (const word of words) if (/^(https?|ftp):\/\//.test(word)) contact(task, word)
}
