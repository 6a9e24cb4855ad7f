import { NODE1, values, type Case } from './case'

export const VARIABLE_CASES: readonly Case[] = [
  {
    id: 'mistyped-variable',
    what: 'a word left out',
    cause: 'openshift_router_replicas',
    wrong: { vars: 'openshift_router_replicas=1' },
    sound: { vars: 'openshift_hosted_router_replicas=1' },
  },
  {
    id: 'mistyped-variable',
    what: 'two letters swapped',
    cause: 'openshift_protal_net',
    wrong: { vars: 'openshift_protal_net=172.31.0.0/16' },
    sound: { vars: 'openshift_protal_net=172.31.0.0/16\nopenshift_portal_net={{ openshift_protal_net }}' },
  },
  {
    id: 'mistyped-variable',
    what: "a slip in one of Ansible's own",
    cause: 'ansible_usr',
    wrong: { vars: 'ansible_usr=root' },
    sound: { vars: 'ansible_user=root' },
  },
  {
    id: 'retired-variable',
    what: 'a choice that is gone',
    cause: 'openshift_use_dnsmasq',
    wrong: { vars: 'openshift_use_dnsmasq=False' },
    sound: { vars: 'openshift_use_dnsmasq=True' },
  },
  {
    id: 'unread-variable',
    what: 'a name that the tree lacks',
    cause: 'openshift_unicorn_colour',
    wrong: { vars: 'openshift_unicorn_colour=red' },
    sound: { vars: 'openshift_hosted_registry_storage_volume_size=5Gi' },
  },
  {
    id: 'variable-on-wrong-hosts',
    what: "a master's setting on a node",
    cause: 'osm_host_subnet_length',
    wrong: { edit: [NODE1, `${NODE1}osm_host_subnet_length=8 `] },
    sound: { more: '[masters:vars]\nosm_host_subnet_length=8' },
  },
  {
    id: 'feature-not-delivered',
    what: 'a part of a feature that is off',
    cause: 'openshift_logging_install_eventrouter',
    wrong: { vars: 'openshift_logging_install_eventrouter=True' },
    sound: { vars: 'openshift_logging_install_eventrouter=True\nopenshift_logging_install_logging=True' },
  },
  values(
    'value-changed-type',
    'the text "false" in a condition',
    'openshift_logging_install_eventrouter',
    'false',
    'False',
    { vars: 'openshift_logging_install_logging=True' },
  ),
  values('value-changed-type', 'text that reads as a number', 'openshift_master_ldap_ca', '12e3', '"12e3"'),
]
