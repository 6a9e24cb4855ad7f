import { isBuiltInModule } from '../../playbook'
import { Unsupported } from '../../base/errors'
import type { Dict } from '../../values/value'
import type { Scope } from '../scope'
import { refused, type Action } from './action'
import { assert, debug, fail, pause } from './checks'
import { copy, script, template, withSource } from './files'
import { addHost, groupBy } from './inventory'
import { includeVars, setFact, setStats } from './variables'

const ACTIONS: Readonly<Record<string, Action>> = {
  add_host: addHost,
  assemble: withSource,
  assert,
  copy,
  debug,
  fail,
  gather_facts: ({ args, runModule }) => runModule('setup', args),
  group_by: groupBy,
  include_vars: includeVars,
  pause,
  script,
  set_fact: setFact,
  set_stats: setStats,
  shell: ({ args, runModule }) => runModule('command', new Map(args).set('_uses_shell', true)),
  template,
  unarchive: withSource,
}

/** Since 2.7 these refuse any other option. */
const OPTIONS: Readonly<Record<string, readonly string[]>> = {
  assert: ['fail_msg', 'msg', 'quiet', 'success_msg', 'that'],
  debug: ['msg', 'var', 'verbosity'],
  fail: ['msg'],
  group_by: ['key', 'parents'],
  pause: ['echo', 'minutes', 'prompt', 'seconds'],
  set_stats: ['aggregate', 'data', 'per_host'],
}

/** These run once for the play, whatever its hosts. */
export const RUNS_ONCE: ReadonlySet<string> = new Set(['add_host', 'pause'])

const module: Action = ({ action, args, runModule }) => runModule(action, args)

export function builtInAction(action: string, args: Dict, { dialect, state }: Scope): Action {
  const valid = dialect.since(2, 7) ? OPTIONS[action] : undefined
  const stray = valid ? [...args.keys()].map(String).filter((name) => !valid.includes(name)) : []
  if (stray.length > 0) return () => refused(`Invalid options for ${action}: ${stray.join(',')}`)
  if (Object.hasOwn(ACTIONS, action)) return ACTIONS[action] ?? module
  if (state.tree.modulePath(action) || isBuiltInModule(action)) return module
  throw new Unsupported(`the module '${action}'`)
}
