import { Unsupported } from '../../base/errors'
import { parseAddress } from '../../inventory'
import { asList } from '../../playbook'
import { findUnknown, pyStr } from '../../values'
import { dict, type Value } from '../../values/value'
import { computed, firstOf, refused, without, type Action } from './action'

function known(value: Value, what: string): Value {
  const unknown = findUnknown(value)
  if (unknown) throw new Unsupported(`${what} that depends on ${unknown.reason}`)
  return value
}

export const groupNames = (given: Value | undefined): string[] =>
  (typeof given === 'string' ? given.split(',') : asList(given)).map((name) => pyStr(name).trim()).filter(Boolean)

export const GROUP_OPTIONS = ['groupname', 'groups', 'group']

export const addHost: Action = ({ args }) => {
  const given = firstOf(args, 'name', 'hostname', 'host')
  if (given === undefined) return refused('name or hostname arg needs to be provided')
  const address = pyStr(known(given, 'a host name'))
  const { host: name = address, port } = parseAddress(address) ?? {}
  const host_vars = without(args, 'name', 'hostname', 'groupname', 'groups')
  if (port) host_vars.set('ansible_ssh_port', Number(port))
  const groups = groupNames(known(firstOf(args, ...GROUP_OPTIONS) ?? null, 'a group name'))
  return computed({ changed: true, add_host: dict({ host_name: name, groups, host_vars }) })
}

export const groupBy: Action = ({ args, scope }) => {
  const key = args.get('key')
  if (key === undefined) return refused("the 'key' param is required when using group_by")
  const name = (value: Value): string => pyStr(known(value, 'a group name')).replaceAll(' ', '-')
  const isMember = scope.state.inventory.group(name(key))?.hosts.has(scope.host?.name ?? '') === true
  return computed({
    changed: !isMember,
    add_group: name(key),
    parent_groups: asList(args.get('parents') ?? 'all').map(name),
  })
}
