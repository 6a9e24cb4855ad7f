"""AnsibleModule, and what else a module takes from `ansible.module_utils`."""
import ast
import hashlib
import io
import json
import os
import tempfile

from phasecast import bridge, files, system, wire
from phasecast.surface import arguments
from phasecast.surface.helpers import boolean, jsonify

_POSITIONAL = ('bypass_checks no_log check_invalid_arguments mutually_exclusive required_together required_one_of '
               'add_file_common_args supports_check_mode required_if required_by').split()
_PROGRAM_FOLDERS = ('/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin')


class Finished(SystemExit):
    """A module has given its result."""

    def __init__(self, result):
        super().__init__()
        self.result = result


class Declared(SystemExit):
    """A module that is run only for its spec has got as far as that."""

    def __init__(self, spec, rules):
        super().__init__()
        self.spec = spec
        self.rules = rules


class AnsibleModule(bridge.Incomplete):
    _diff = _debug = no_log = False
    _verbosity = 0

    def __init__(self, argument_spec, *positional, **rules):
        call = bridge.current()
        names = [name for name in _POSITIONAL if name != 'check_invalid_arguments' or not call.since(2, 10)]
        rules.update(zip(names, positional))
        if call.task is None:
            raise Declared(argument_spec, rules)
        self._name = call.task.action
        self.ansible_version = call.version
        self.params = call.task.args
        self.check_mode = call.task.check_mode
        self.supports_check_mode = rules.get('supports_check_mode', False)
        self.run_command_environ_update = {}
        with_files = rules.get('add_file_common_args')
        self.argument_spec = arguments.with_file_arguments(argument_spec) if with_files else argument_spec
        try:
            arguments.Check(self._name, self.argument_spec, rules, self.params).run()
        except arguments.Refused as refusal:
            self.fail_json(msg=str(refusal))
        if self.check_mode and not self.supports_check_mode:
            self.exit_json(skipped=True, msg='remote module (%s) does not support check mode' % self._name)

    def exit_json(self, **result):
        raise Finished(result)

    def fail_json(self, msg=None, **result):
        for name, option in self.argument_spec.items():
            secret = self.params.get(name) if option.get('no_log') else None
            if secret and isinstance(secret, str) and isinstance(msg, str):
                msg = msg.replace(secret, '********')
        raise Finished({**result, 'failed': True, 'msg': msg})

    def run_command(self, args, check_rc=False, data=None, **_):
        rc, stdout, stderr = system.run_command(args, data)
        if rc and check_rc:
            self.fail_json(cmd=args, rc=rc, stdout=stdout, stderr=stderr, msg=stderr.rstrip())
        return rc, stdout, stderr

    def get_bin_path(self, arg, required=False, opt_dirs=None):
        """The model does not list a host's programs, so one that it has no file for is taken to be there."""
        paths = [os.path.join(folder, arg) for folder in (*(opt_dirs or ()), *_PROGRAM_FOLDERS)]
        return next(filter(os.path.isfile, paths), os.path.join('/usr/bin', arg))

    def load_file_common_arguments(self, params, path=None):
        return {'path': path or params.get('path', params.get('dest'))}

    def set_fs_attributes_if_different(self, file_args, changed, *_, **__):
        return changed

    def set_mode_if_different(self, path, mode, changed, *_, **__):
        return changed

    set_file_attributes_if_different = set_directory_attributes_if_different = set_fs_attributes_if_different
    set_owner_if_different = set_group_if_different = set_mode_if_different

    def backup_local(self, path):
        return path + '~'

    def digest_from_file(self, path, algorithm):
        return hashlib.new(algorithm, files.read(path).encode()).hexdigest() if files.kind(path) else None

    def sha1(self, path):
        return self.digest_from_file(path, 'sha1')

    def sha256(self, path):
        return self.digest_from_file(path, 'sha256')

    def log(self, *_, **__):
        pass

    warn = debug = deprecate = add_cleanup_file = log
    atomic_move = staticmethod(files.move)
    jsonify = staticmethod(jsonify)
    from_json = staticmethod(json.loads)
    tmpdir = property(lambda self: tempfile.mkdtemp())

    def safe_eval(self, value, locals=None, include_exceptions=False):
        error = None
        try:
            value = ast.literal_eval(value) if isinstance(value, str) else value
        except (ValueError, SyntaxError) as raised:
            error = raised
        return (value, error) if include_exceptions else value

    def boolean(self, arg):
        return None if arg is None else boolean(arg)


class _Facts(dict):
    def items(self):
        """A list, as in Python 2: openshift_facts adds to the facts while it walks them."""
        return list(super().items())


def ansible_facts(module, gather_subset=None):
    return _Facts({name.removeprefix('ansible_'): value for name, value in wire.ask('facts').items()})


def get_all_facts(module):
    return {'ansible_facts': wire.ask('facts')}


def get_file_content(path, default=None, strip=True):
    content = files.read(path) if files.kind(path) == 'file' else ''
    return (content.strip() if strip else content) or default


def fetch_url(module, url, *_, **__):
    """The model of the host answers. openshift_facts asks cloud metadata addresses this way, and none is contacted."""
    body = wire.ask_known('fetch', url)
    if body is not None:
        return io.BytesIO(body.encode()), {'status': 200, 'url': url, 'msg': 'OK'}
    return None, {'status': -1, 'url': url, 'msg': 'Request failed: <urlopen error [Errno 111] Connection refused>'}


def missing_required_lib(library, reason=None, url=None):
    bridge.unsupported('the Python library %r' % library)
