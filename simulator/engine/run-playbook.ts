import { AnsibleError, LimitError } from '../base/errors'
import {
  allDependencies,
  asList,
  compilePlay,
  readPlaybook,
  type Play,
  type PlaySource,
  type Role,
  type Surroundings,
} from '../playbook'
import { pyStr } from '../values'
import type { Dict, LazyMapping } from '../values/value'
import { Batch } from './batch'
import { Collector } from './evaluation'
import type { Host } from './host'
import { inBatches, playPatterns, selectHosts } from './play-hosts'
import { allDefinitions } from './precedence'
import type { Run } from './run'
import { Scope } from './scope'
import { RunState, type RunOptions } from './state'
import { LinearStrategy } from './strategy'
import { PlayVariables } from './task-variables'
import { loadVarsEntry, promptedVariables } from './vars-files'

const NOWHERE: Surroundings = { taskVars: [], parameters: [], roles: [] }

interface LoadedPlay {
  readonly play: Play
  readonly variables: PlayVariables
}

function loadPlay(state: RunState, source: PlaySource): LoadedPlay {
  const vars = [promptedVariables(source.keywords.get('vars_prompt')), ...source.vars]
  const isPrivate = state.tree.config.flag('private_role_vars', false)
  const publicRoles: Role[] = []
  const variables = new PlayVariables(vars, publicRoles, isPrivate)
  state.enterFolder(source.folder)
  const play = compilePlay(state.tree, source, publicRoles, (text, { surroundings }) =>
    text.includes('{') ? pyStr(new Scope(state, undefined, variables.at(surroundings)).template(text)) : text,
  )
  return { play, variables }
}

function loadPlays(state: RunState): LoadedPlay[] {
  const template = (text: string, vars: readonly Dict[]): string =>
    pyStr(new Scope(state, undefined, new PlayVariables(vars, [], false).at(NOWHERE)).template(text))
  return readPlaybook(state.tree, state.options.playbook, template).map((source) => loadPlay(state, source))
}

/** Loads the vars files that are the same for every host, and gives what loads the others for one. */
function loadVarsFiles(state: RunState, { play, variables }: LoadedPlay): Batch['refreshVarsFiles'] {
  const scopeOf = (host?: Host): Scope => new Scope(state, host, variables.at(NOWHERE))
  const perHost = asList(play.keywords.get('vars_files')).filter((entry) => {
    const vars = loadVarsEntry(entry, scopeOf())
    if (vars) variables.addFile(vars)
    return !vars
  })
  if (perHost.length === 0) return undefined
  return (host) => (host.varsFiles = perHost.flatMap((entry) => loadVarsEntry(entry, scopeOf(host)) ?? []).reverse())
}

/** Says whether the playbook goes on after it. */
async function runPlay(state: RunState, loaded: LoadedPlay): Promise<boolean> {
  const { play, variables } = loaded
  const { span, playbooks, entry, keywords } = play
  state.enterFolder(play.folder)
  const refreshVarsFiles = loadVarsFiles(state, loaded)
  const scope = new Scope(state, undefined, variables.at(NOWHERE))
  const { reads } = (state.collector = new Collector())
  const patterns = playPatterns(play, scope)
  const hosts = selectHosts(play, patterns, scope)
  const name = pyStr(scope.leniently(keywords.get('name') ?? '')) || patterns.join(',')
  const run = { name, span, playbooks, entry, hosts, reads }
  state.plays.push(run)
  if (hosts.length === 0) return true
  const strategy = pyStr(keywords.get('strategy') ?? state.tree.config.setting('strategy') ?? 'linear')
  if (!/^(linear|debug|free|host_pinned|mitogen_\w+)$/.test(strategy)) state.cannot(`the strategy '${strategy}'`)
  const { publicRoles } = play.compiler
  const [roles = [], dependencies = []] = [publicRoles, publicRoles.flatMap(allDependencies)].map((list) => [
    ...new Set(list.map((role) => role.name)),
  ])
  state.setMagic(state.playMagic, {
    ansible_play_name: name,
    ansible_play_hosts_all: hosts,
    role_names: roles,
    ansible_role_names: [...new Set([...dependencies, ...roles])],
    ansible_dependent_role_names: dependencies,
    ansible_play_role_names: roles,
  })
  for (const names of inBatches(hosts, scope.template(keywords.get('serial') ?? null))) {
    const members = names.map((host) => state.host(host))
    const batch = new Batch(state, play, run, variables, members, refreshVarsFiles)
    await new LinearStrategy(batch).run()
    for (const host of members) host.leavePlay()
    if (!state.options.carryOn && (batch.broken || batch.newlyFailed === members.length)) return false
  }
  return true
}

function noteUnsupportedSettings(state: RunState): void {
  const { config } = state.tree
  if (config.setting('hash_behaviour') === 'merge') state.cannot('hash_behaviour = merge in ansible.cfg')
  if (config.flag('jinja2_native', false)) state.cannot('jinja2_native in ansible.cfg')
  if (!config.flag('error_on_undefined_vars', true)) state.cannot('error_on_undefined_vars = false in ansible.cfg')
}

/** Runs a playbook as `ansible-playbook` would, with the world answering for the hosts. */
export async function runPlaybook(options: RunOptions): Promise<Run> {
  const state = new RunState(options)
  noteUnsupportedSettings(state)
  let current: Play | undefined
  try {
    const plays = loadPlays(state)
    if (options.refusal) throw options.refusal
    for (const loaded of plays) {
      current = loaded.play
      if (!(await runPlay(state, loaded))) break
    }
  } catch (error) {
    // A template does not know where it is written.
    if (error instanceof LimitError && !error.span)
      throw new LimitError(error.message, state.steps.at(-1)?.span ?? current?.span)
    if (!(error instanceof AnsibleError)) throw error
    if (options.refusal) state.blameVersion()
    const { reads } = state.collector
    state.failures.push({
      step: state.steps.at(-1),
      span: error.span ?? current?.span,
      message: error.message,
      reads,
      decisive: reads,
    })
  }
  return {
    plays: state.plays,
    steps: state.steps,
    failures: state.failures,
    assumptions: state.assumptions.list(),
    unsupported: state.unsupported.list(),
    membership: state.inventory,
    groupsAskedFor: state.inventory.askedFor(),
    hostVariables: (host) => {
      state.collector = new Collector()
      return state.hostvars.get(host) as LazyMapping
    },
    definitions: (host, name) => allDefinitions(state, state.host(host), name),
  }
}
