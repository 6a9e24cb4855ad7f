import type { ModuleCall } from '../../engine/world'
import { ModuleFailure } from '../arguments'

/** Ansible 2.9 and older let every file module take these, whether it used them or not. */
const OF_FILES = `mode owner group seuser serole selevel setype attributes attr unsafe_writes follow content backup force
  remote_src regexp delimiter directory_mode src dest path name state validate others`

/**
 * The parameters and aliases of the modules that playbooks use most, in any Ansible since 2.3. Only a name that no
 * version has is refused, so a parameter that is too new for the control host's Ansible goes unnoticed.
 */
const PARAMETERS = new Map(
  Object.entries({
    stat: `path dest name follow get_checksum get_md5 get_mime get_attributes mime mime_type mime-type attr attributes
      checksum checksum_algo checksum_algorithm get_selinux_context`,
    slurp: 'src path',
    tempfile: 'path prefix suffix state',
    file: `${OF_FILES} recurse access_time access_time_format modification_time modification_time_format
      original_basename diff_peek`,
    lineinfile: `${OF_FILES} destfile line value regex search_string backrefs create firstmatch insertafter insertbefore
      encoding`,
    blockinfile: `${OF_FILES} destfile block create insertafter insertbefore marker marker_begin marker_end
      append_newline prepend_newline encoding`,
    replace: `${OF_FILES} destfile replace after before encoding`,
    find: `paths path name patterns pattern excludes exclude contains read_whole_file file_type age age_stamp size recurse
      hidden follow get_checksum checksum_algorithm use_regex depth mode exact_mode encoding limit`,
    systemd: `name service unit state enabled masked force daemon_reload daemon-reload daemon_reexec daemon-reexec
      no_block scope user`,
    wait_for: `host port path state timeout delay sleep connect_timeout search_regex exclude_hosts msg
      active_connection_states`,
  }).map(([module, names]) => [module, new Set(names.split(/\s+/))]),
)

export function checkParameters({ module, args }: ModuleCall): void {
  const known = PARAMETERS.get(module)
  const strangers = known
    ? [...args.keys()].map(String).filter((name) => !known.has(name) && !name.startsWith('_'))
    : []
  if (strangers.length > 0) {
    throw new ModuleFailure(`Unsupported parameters for (${module}) module: ${strangers.sort().join(', ')}`)
  }
}
