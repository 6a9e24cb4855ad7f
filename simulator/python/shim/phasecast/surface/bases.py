"""The classes that action and lookup plugins extend."""
import copy
import sys

from phasecast import bridge, wire
from phasecast.compat import yaml
from phasecast.surface import errors
from phasecast.surface.helpers import Display, is_sequence


class Task(bridge.Incomplete):
    async_val = poll = 0
    no_log = diff = run_once = False
    delegate_to = loop = register = _role = None

    def __init__(self, action, args, check_mode):
        self.action = self.name = action
        self.args = args
        self.check_mode = check_mode

    def get_name(self):
        return self.name

    def copy(self, **_):
        return Task(self.action, dict(self.args), self.check_mode)


class PlayContext(bridge.Incomplete):
    diff = no_log = False
    verbosity = 0

    def __init__(self, check_mode):
        self.check_mode = check_mode


class Absent:
    """A part of Ansible that has no stand-in at all."""

    def __init__(self, what):
        self.what = what

    def __getattr__(self, name):
        bridge.unsupported(self.what)


class ActionBase(bridge.Incomplete):
    TRANSFERS_FILES = BYPASS_HOST_LOOP = False
    _VALID_ARGS = frozenset()
    _supports_check_mode = True
    _supports_async = False

    def __init__(self, task, connection, play_context, loader, templar, shared_loader_obj):
        self._task = task
        self._connection = connection
        self._play_context = play_context
        self._loader = loader
        self._templar = templar
        self._shared_loader_obj = shared_loader_obj
        self._display = Display()

    def run(self, tmp=None, task_vars=None):
        if self._task.check_mode and not self._supports_check_mode:
            raise errors.AnsibleActionSkip('check mode is not supported for this task.')
        invalid = [name for name in self._task.args if name not in self._VALID_ARGS]
        if self._VALID_ARGS and invalid and bridge.current().since(2, 7):
            raise errors.AnsibleActionFail('Invalid options for %s: %s' % (self._task.action, ','.join(invalid)))
        return {}

    def _execute_module(self, module_name=None, module_args=None, tmp=None, task_vars=None, *_, **__):
        name = module_name or self._task.action
        args = self._task.args if module_args is None else module_args
        return bridge.current().run_module(name, args)

    def _low_level_execute_command(self, cmd, *_, **__):
        return self._execute_module('raw', {'_raw_params': cmd})

    def _execute_remote_stat(self, path, all_vars=None, follow=False, tmp=None, checksum=True):
        status = self._execute_module('stat', dict(path=path, follow=follow, get_checksum=checksum))['stat']
        return {'checksum': '' if status['exists'] else '1', **status}

    def _remote_file_exists(self, path):
        return self._execute_remote_stat(path)['exists']

    def _find_needle(self, dirname, needle):
        found = wire.ask_known('find_file', dirname, needle)
        if found is None:
            raise errors.AnsibleFileNotFound("Could not find or access '%s'" % needle)
        return found

    def _remove_tmp_path(self, *_, **__):
        pass

    cleanup = _remove_tmp_path


class NormalAction(ActionBase):
    """The action of a module that has none of its own."""

    def run(self, tmp=None, task_vars=None):
        return {**super().run(tmp, task_vars), **self._execute_module()}


class LookupBase(bridge.Incomplete):
    def __init__(self, loader=None, templar=None, **_):
        self._loader = loader
        self._templar = templar
        self._display = Display()

    def get_basedir(self, variables):
        return variables.get('role_path') or self._loader.get_basedir()

    def find_file_in_search_path(self, myvars, subdir, needle, ignore_missing=False):
        return wire.ask_known('find_file', subdir, needle)

    @staticmethod
    def _flatten(terms):
        return [item for term in terms for item in (term if is_sequence(term) else [term])]

    def set_options(self, task_keys=None, var_options=None, direct=None):
        """An option comes from the call, a variable, the environment or its default, as DOCUMENTATION declares."""
        documentation = getattr(sys.modules.get(type(self).__module__), 'DOCUMENTATION', '')
        self._options = {}
        for name, option in ((yaml.load(documentation) or {}).get('options') or {}).items():
            values = [(direct or {}).get(name)]
            values += [(var_options or {}).get(entry['name']) for entry in option.get('vars', ())]
            values += [wire.ask('environment', entry['name']) for entry in option.get('env', ())]
            default = copy.deepcopy(option.get('default'))
            self._options[name] = next((value for value in values if value is not None), default)

    def get_option(self, option, hostvars=None):
        if '_options' not in vars(self):
            self.set_options(var_options=hostvars)
        return self._options[option]

    def set_option(self, option, value):
        self._options[option] = value
