import { AnsibleError } from '../base/errors'
import { asList, type Task } from '../playbook'
import { pyStr } from '../values'
import type { Value } from '../values/value'
import type { Host } from './host'

/** Which hosts have notified which of a play's handlers. */
export class Notifications {
  private readonly waiting = new Map<Task, Set<Host>>()

  /** @param handlers may grow, as roles are included */
  constructor(
    private readonly handlers: readonly Task[],
    private readonly template: (text: Value, handler: Task) => string,
    private readonly mustExist: boolean,
  ) {}

  notify(topic: string, host: Host): void {
    const named = this.handlers.findLast((handler) => {
      const name = this.template(handler.node.name, handler)
      return topic === name || topic === `${handler.context.surroundings.roles.at(-1)?.name} : ${name}`
    })
    const listening = this.handlers.filter(({ node }) => asList(node.keywords.get('listen')).map(pyStr).includes(topic))
    if (!named && listening.length === 0 && this.mustExist) {
      throw new AnsibleError(
        `The requested handler '${topic}' was not found in either the main handlers list nor in the listening handlers list`,
      )
    }
    for (const handler of named ? [named, ...listening] : listening) {
      this.waiting.set(handler, (this.waiting.get(handler) ?? new Set<Host>()).add(host))
    }
  }

  /** Each notified handler in the order defined, with those of `hosts` that wait for it. One may notify a later one. */
  *due(hosts: readonly Host[]): Generator<[Task, Host[]]> {
    for (const handler of this.waiting.size > 0 ? this.handlers : []) {
      const waiting = this.waiting.get(handler)
      const due = waiting ? hosts.filter((host) => waiting.delete(host)) : []
      if (waiting?.size === 0) this.waiting.delete(handler)
      if (due.length > 0) yield [handler, due]
    }
  }
}
