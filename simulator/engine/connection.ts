// Ansible works out how to reach a host for each task that it does not skip, also for one that never connects.
import { AnsibleError, UndefinedError } from '../base/errors'
import { didYouMean } from '../base/text'
import { shortName } from '../playbook'
import { findUnknown, isDict, pyStr, toBoolean, type Value } from '../values'
import { findDefinition } from './precedence'
import type { Scope } from './scope'
import { asField, toInteger } from './task-arguments'

/** Each setting, and the variables that give it without their `ansible_`. The first that is set wins. */
const SETTINGS = {
  remote_addr: 'ssh_host host',
  port: 'ssh_port port',
  remote_user: 'ssh_user user',
  password: 'ssh_pass password',
  private_key_file: 'ssh_private_key_file private_key_file',
  timeout: 'ssh_timeout timeout',
  ssh_common_args: 'ssh_common_args',
  ssh_extra_args: 'ssh_extra_args',
  connection: 'connection',
  shell: 'shell_type',
  become: 'become',
  become_method: 'become_method',
  become_user: 'become_user',
  become_pass: 'become_password become_pass',
}

type Setting = keyof typeof SETTINGS

const CONNECTIONS =
  `smart ssh local paramiko paramiko_ssh buildah chroot docker funcd httpapi iocage jail kubectl libvirt_lxc
  lxc lxd napalm netconf network_cli oc persistent podman psrp qubes saltstack vmware_tools winrm zone`.split(/\s+/)
const BECOME_METHODS = 'sudo su doas dzdo enable ksu machinectl pbrun pfexec pmrun runas sesu'.split(' ')
const SHELLS = 'sh csh fish cmd powershell'.split(' ')

/** The control host may have plugins of its own, so only a name that looks like a slip counts as absent. */
function isNoPlugin(value: Value, shipped: readonly string[]): boolean {
  const name = shortName(pyStr(value))
  return !shipped.includes(name) && (!/^[\w.]+$/.test(name) || didYouMean(name, shipped) !== undefined)
}

/** Applies `test` to the setting's value, where it is set and known. A fault is noted as having come from it. */
function examine(scope: Scope, setting: Setting, test?: (value: Value) => void): Value | undefined {
  const { state } = scope
  // A task sees some settings under both names, so the one that is written is picked out.
  const names = SETTINGS[setting].split(' ').map((name) => `ansible_${name}`)
  const written = names.find((name) => findDefinition(scope, name)?.name === name)
  if (written === undefined) return undefined
  const read = scope.read(written)
  const { value = null, error } = read
  const mayBeSetElsewhere = state.incomplete !== undefined || state.tree.loader.locked.length > 0
  if (error instanceof UndefinedError && mayBeSetElsewhere) return undefined
  try {
    return asField(setting, () => {
      if (error) throw error
      if (value === null || findUnknown(value)) return undefined
      test?.(value)
      return value
    })
  } catch (fault) {
    state.collector.note(read)
    throw fault
  }
}

const refusing =
  (isWrong: (value: Value) => boolean, message: (text: string) => string) =>
  (value: Value): void => {
    if (isWrong(value)) throw new AnsibleError(message(pyStr(value)))
  }

const notBoolean = (text: string): string =>
  `the field 'become' has an invalid value (${text}), and could not be converted to an bool.`

const CONVERSIONS: Partial<Record<Setting, (value: Value) => void>> = {
  port: (value) => toInteger('port', value),
  timeout: (value) => toInteger('timeout', value),
  become: refusing((value) => Array.isArray(value) || isDict(value), notBoolean),
}

function checkPlugins(scope: Scope): void {
  const { dialect } = scope
  const check = (setting: Setting, ...how: Parameters<typeof refusing>): Value | undefined =>
    examine(scope, setting, refusing(...how))
  check(
    'connection',
    (value) => isNoPlugin(value, CONNECTIONS),
    (name) => `the connection plugin '${name}' was not found`,
  )
  check(
    'shell',
    (value) => isNoPlugin(value, SHELLS) || /^(ba|z|k|da)sh$/.test(pyStr(value)),
    (name) => `Could not find the shell plugin required (${name}).`,
  )
  // Before 2.9.11 a word that is no boolean counts as false.
  const become = check('become', (value) => dialect.since(2, 9, 11) && toBoolean(value) === undefined, notBoolean)
  if (!dialect.since(2, 8) || !toBoolean(become ?? false)) return
  check(
    'become_method',
    (value) => isNoPlugin(value, BECOME_METHODS),
    (name) => `Invalid become method specified, could not find matching plugin: '${name}'.`,
  )
}

/**
 * Throws what Ansible would. A host is checked until it passes, since these settings seldom change in a run.
 * @param loadsPlugins false for an include, which Ansible answers before it loads the connection's plugins
 */
export function checkConnection(scope: Scope, loadsPlugins: boolean): void {
  const { host, state } = scope
  if (!host || host.connectionChecked) return
  // A run that goes on past its failures would otherwise fail each of the host's tasks.
  host.connectionChecked = loadsPlugins && state.options.carryOn === true
  for (const setting of Object.keys(SETTINGS) as Setting[]) examine(scope, setting, CONVERSIONS[setting])
  if (!loadsPlugins) return
  checkPlugins(scope)
  host.connectionChecked = true
}
