import { warning } from './entry'

export const VARIABLE_FINDINGS = {
  'mistyped-variable': warning(
    'Nothing reads this variable, and its name is close to one that is read. That one keeps its default.',
    'Correct the name.',
  ),
  'retired-variable': warning(
    'Another release reads this variable, and this one ignores it.',
    'Remove it, and set what this release has in its place.',
  ),
  'unread-variable': warning(
    'No playbook, template or plugin of this tree names this variable. It may belong to another release.',
    "Look it up in this release's example inventory, or remove it.",
    "its name is not like the tree's own, so that it may be for playbooks of yours",
  ),
  'variable-on-wrong-hosts': warning(
    'The variable is set only for hosts that do not use it, and the host that does gets the default.',
    'Set it for the whole cluster, under [OSEv3:vars].',
  ),
  'feature-not-delivered': warning(
    'A switch is on, and the install never looks at it: it belongs to a feature that is off, or to another playbook.',
    'Turn on the feature that it belongs to, or run the playbook that reads it.',
  ),
  'value-changed-type': warning(
    'Ansible takes the value for another type than was meant: text for true, or a number or a tuple for text.',
    'In an INI inventory, write booleans as True and False, and put text that looks like a number in quotes.',
  ),
}
