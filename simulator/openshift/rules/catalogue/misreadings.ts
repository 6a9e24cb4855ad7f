import { info, warning } from './entry'

/** The ids of simulator/inventory. Where one makes a task fail, the simulation shows that, so none is an error. */
export const MISREADINGS = {
  'base-60-number': warning(
    'YAML reads digits with colons, such as 22:22, as a number in base 60.',
    'Put the value in quotes.',
  ),
  'byte-order-mark': warning(
    "The file begins with a byte-order mark, which Ansible takes for part of a host's name.",
    'Save it as UTF-8 without the mark.',
  ),
  'colon-for-equals': warning('A line of an INI file is written as YAML.', 'Write name=value.'),
  'comment-in-value': warning(
    'Under ":vars", a comment after plain text becomes part of the value.',
    'Put the comment on a line of its own.',
  ),
  'curly-quotes': warning(
    'Curly quotes, as a word processor makes them, become part of the value.',
    'Use straight quotes.',
  ),
  'empty-range': warning('A range of hosts runs backwards, and lists none.', 'Put the lower end first.'),
  'header-without-colon': warning(
    'A header has another sign than ":" before "vars" or "children", so the lines below it are read as hosts.',
    'Write ":".',
  ),
  'host-as-variable': warning(
    'A host is listed under ":vars", where it sets a variable.',
    "Move it under its group's header.",
  ),
  'invisible-character': warning(
    'A no-break space or an invisible mark is part of a name or a value.',
    'Type the line again.',
  ),
  'json-stays-text': info(
    'A list or a dict with true, false or null in it stays text in an INI file. It is reported only where something else blames the variable.',
    'Write True, False and None.',
  ),
  'key-skipped': warning(
    'A YAML inventory has a key that Ansible skips.',
    'Under a group, write only hosts, vars and children.',
  ),
  'line-swallowed': warning(
    'An indented line becomes part of the value above it.',
    'Write it as name: value, in line with the others.',
  ),
  'literal-stays-text': warning(
    'A value that is meant as a list or a dict is not a Python literal, and stays text.',
    'Look for a missing quote, comma or bracket.',
  ),
  'look-alike-character': warning(
    'A dash, a ligature or a full-width sign from a document stands in the place of the plain one.',
    'Type it again.',
  ),
  'merge-marker': warning(
    "A merge conflict's marker is still in the file.",
    'Settle the conflict, and remove the markers.',
  ),
  'not-utf-8': warning('A value has a byte that is not UTF-8.', 'Save the file as UTF-8.'),
  'number-loses-digits': warning('A version such as 3.10 is read as the number 3.1.', 'Put it in quotes.'),
  'odd-host-name': warning(
    'A line is read as a host, with a name that no host has.',
    'Correct the line. It is often a header without its bracket.',
  ),
  'odd-variable-name': warning('No template can read a variable with this name.', 'Use letters, digits and "_".'),
  'set-twice': warning(
    'A variable is set twice in one place, and only the later value counts.',
    'Remove one of the two.',
    'no task uses the variable',
  ),
  'source-skipped': warning(
    'Ansible skips a file of the inventory.',
    'Rename the file, or move it out of the folder.',
    'the file is likely not meant as an inventory',
  ),
  'stray-sign': warning('A second "=" or a comma at the end becomes part of what a variable holds.', 'Remove it.'),
  'value-cut-at-hash': warning(
    'A "#" begins a comment, and the rest of the value is lost.',
    'Put the value in quotes.',
  ),
  'variable-as-host': warning(
    'A variable is set among the hosts of a group, where it is read as a host.',
    'Move it under a ":vars" header.',
  ),
  'vars-file-not-read': warning(
    'A file in group_vars or host_vars has a name that Ansible does not read.',
    'Name it after a group or a host, with .yml or with no extension.',
  ),
  'vault-not-read': warning(
    'An encrypted value lacks a part of "!vault |", so Ansible does not decrypt it.',
    'Paste it as ansible-vault encrypt_string prints it.',
  ),
  'wrapped-value': warning('A value goes on over several lines, which INI does not allow.', 'Join the lines.'),
}
