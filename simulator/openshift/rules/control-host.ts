import { listed, type Observation, type Remedy, type Rule } from './rule'
import { connectionTarget, interfaceAddresses, isLoopback, realFact, textsOf } from './views/addresses'
import { blameFact, blameVariable } from './views/blame'
import type { Install } from './views/install'

const CONTROL = 'localhost'
const CONNECTION = 'ansible_connection'

const connectionOf = (install: Install, host: string): string => install.text(CONNECTION, host) ?? 'ssh'

/** Each name and address that a host is known to go by. */
const identitiesOf = (install: Install, host: string): string[] =>
  [
    ...['ansible_fqdn', 'ansible_nodename'].flatMap((name) => textsOf(realFact(install, host, name))),
    ...interfaceAddresses(install, host),
  ]
    .map((name) => name.toLowerCase())
    // Every Docker host has its bridge's address.
    .filter((name) => !isLoopback(name) && name !== '172.17.0.1')

const setting = (host: string, name: string, value: string | boolean, title: string): Remedy => ({
  title,
  changes: [{ kind: 'set', owner: { kind: 'host', name: host }, name, value }],
})

function* overSsh(install: Install): Generator<Observation> {
  const own = new Set([...identitiesOf(install, CONTROL), ...textsOf(realFact(install, CONTROL, 'ansible_hostname'))])
  const isControl = (host: string): boolean => {
    const target = connectionTarget(install, host)
    // A forwarded port on the loopback address leads to another machine.
    if (isLoopback(target))
      return ['ansible_port', 'ansible_ssh_port'].every((name) => (install.text(name, host) ?? '22') === '22')
    return own.size > 0 && [host, target, ...identitiesOf(install, host)].some((name) => own.has(name.toLowerCase()))
  }
  const host = install.hosts.find(
    (one) => /^(ssh|smart|paramiko)/.test(connectionOf(install, one)) && one !== CONTROL && isControl(one),
  )
  if (host === undefined) return
  yield {
    id: 'control-host-over-ssh',
    subject: host,
    phase: null,
    message: `${host} is the machine that Ansible runs on, and is reached over SSH. Restarting its firewall can cut that connection and hang the run.`,
    seen: 'a connection over SSH to the control host',
    wanted: `${CONNECTION}=local`,
    culprits: [blameVariable(install, CONNECTION, host), blameFact(install, 'ansible_fqdn', CONTROL)],
    remedy: setting(host, CONNECTION, 'local', 'Connect locally'),
  }
}

function* severalLocal(install: Install): Generator<Observation> {
  const hosts = install.members('nodes').filter((host) => connectionOf(install, host) === 'local')
  if (hosts.length < 2) return
  yield {
    id: 'several-local-hosts',
    subject: CONNECTION,
    phase: null,
    message: `${listed(hosts)} all have a local connection, so each would be installed on the control host.`,
    seen: `${hosts.length} local nodes`,
    wanted: 'at most one',
    culprits: [blameVariable(install, CONNECTION, hosts.at(-1))],
  }
}

function* withoutRoot(install: Install): Generator<Observation> {
  const userVariable = (host: string): string =>
    install.definition('ansible_ssh_user', host) ? 'ansible_ssh_user' : 'ansible_user'
  const isUnprivileged = (host: string): boolean =>
    (install.text(userVariable(host), host) ?? 'root') !== 'root' &&
    connectionOf(install, host) !== 'local' &&
    !['ansible_become', 'ansible_sudo', 'ansible_su'].some((name) => install.flag(name, host))
  const host = install.simulated.tree.release ? install.typicalHosts.find(isUnprivileged) : undefined
  if (host === undefined) return
  const user = install.text(userVariable(host), host)
  yield {
    id: 'no-root',
    subject: 'ansible_become',
    phase: install.phase('initialize'),
    message: `Ansible logs in to ${host} as ${user} and is not told to become root, which the installer needs.`,
    seen: `the user ${user}, without ansible_become`,
    wanted: 'root, or ansible_become=true',
    culprits: [blameVariable(install, 'ansible_become', host), blameVariable(install, userVariable(host), host)],
    remedy: { title: 'Become root', changes: [{ kind: 'assign', name: 'ansible_become', value: true }] },
  }
}

/** A host's `ansible_become` also holds for the tasks that it hands to the control host. */
function* sudoOnControlHost(install: Install): Generator<Observation> {
  const [user = 'root'] = textsOf(realFact(install, CONTROL, 'ansible_user_id'))
  if (user === 'root' || !install.flag('ansible_become')) return
  const { run, phases } = install.simulated
  const step = run.steps.find(({ results }) =>
    results.some(({ target, host, status }) => target === CONTROL && host !== CONTROL && status === 'ok'),
  )
  if (!step) return
  yield {
    id: 'sudo-on-control-host',
    subject: 'ansible_become',
    phase: phases.of(step),
    message: `ansible_become also holds for tasks on the control host, such as "${step.name}", where Ansible runs as ${user}.`,
    seen: `the user ${user} on the control host`,
    wanted: 'root, or sudo without a password',
    culprits: [blameVariable(install, 'ansible_become'), blameFact(install, 'ansible_user_id', CONTROL)],
  }
}

export const controlHost: Rule = (install) =>
  [overSsh, severalLocal, withoutRoot, sudoOnControlHost].flatMap((check) => [...check(install)])
