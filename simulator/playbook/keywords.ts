const words = (text: string): string[] => text.trim().split(/\s+/)

const BASE = words(`name connection port remote_user vars module_defaults environment no_log run_once ignore_errors
  ignore_unreachable check_mode diff any_errors_fatal throttle timeout debugger become become_method become_user
  become_flags become_exe collections tags always_run sudo sudo_user sudo_pass su su_user su_pass`)

export const ROLE_KEYWORDS = new Set([...BASE, ...words('role when delegate_to delegate_facts')])

export const BLOCK_KEYWORDS = new Set([...BASE, ...words('block rescue always when delegate_to delegate_facts notify')])

export const TASK_KEYWORDS = new Set([
  ...BASE,
  ...words(`action local_action args async async_val changed_when delay delegate_to delegate_facts failed_when loop
    loop_control notify poll register retries until when listen static`),
])

export const DYNAMIC_INCLUDE_KEYWORDS = new Set(
  words(`action args collections debugger ignore_errors loop loop_control name no_log register run_once tags timeout
    vars when listen`),
)

export const PLAY_KEYWORDS = new Set([
  ...BASE,
  ...words(`hosts user gather_facts gather_subset gather_timeout fact_path vars_files vars_prompt roles handlers
    pre_tasks post_tasks tasks force_handlers max_fail_percentage serial strategy order accelerate`),
])

/** The keywords that pass from a play, role, block or import to its tasks, where the nearest one wins. */
export const INHERITED_KEYWORDS = words(`connection remote_user module_defaults no_log run_once ignore_errors
  ignore_unreachable check_mode any_errors_fatal become become_user delegate_to delegate_facts notify`)

export const FREE_FORM_ACTIONS = new Set(words('command win_command shell win_shell script raw'))

export const TASK_INCLUDES = new Set(words('include include_tasks import_tasks'))

export const ROLE_INCLUDES = new Set(words('include_role import_role'))

export const RAW_PARAMETER_ACTIONS = new Set([
  ...FREE_FORM_ACTIONS,
  ...TASK_INCLUDES,
  ...ROLE_INCLUDES,
  ...words('include_vars add_host group_by set_fact meta'),
])

/** Collections that took over modules of Ansible 2.9 under the same names. */
const FORMERLY_BUILT_IN = /^(ansible\.(builtin|legacy|posix)|community\.(general|crypto|docker))\./

export const shortName = (name: string): string => name.replace(FORMERLY_BUILT_IN, '')
