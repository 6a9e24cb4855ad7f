"""The templar and the data loader that a plugin is given."""
import posixpath
import re

from phasecast import bridge, files, wire
from phasecast.compat import yaml
from phasecast.mapping import LazyDict
from phasecast.surface import errors

_OPENING = re.compile(r'\{[{%#]')


def _has_template(value):
    if isinstance(value, str):
        return bool(_OPENING.search(value))
    if type(value) is LazyDict:
        return False
    if isinstance(value, dict):
        return any(map(_has_template, value.values()))
    return isinstance(value, (list, tuple)) and any(map(_has_template, value))


class Templar(bridge.Incomplete):
    def __init__(self, loader=None, variables=None, **_):
        self._loader = loader
        self.available_variables = variables

    def template(self, variable, convert_bare=False, fail_on_undefined=True, convert_data=True, **_):
        if convert_bare and isinstance(variable, str) and not _has_template(variable):
            if variable.split('|')[0].split('.')[0].split('[')[0].strip() in self.available_variables:
                variable = '{{%s}}' % variable
        if not _has_template(variable):
            return variable
        topic = 'render' if isinstance(variable, str) and not convert_data else 'template'
        try:
            return wire.ask(topic, variable, self._extra())
        except errors.AnsibleUndefinedVariable:
            if fail_on_undefined is False:
                return variable
            raise

    def do_template(self, data, **_):
        return self.template(data, convert_data=False)

    def _extra(self):
        """What the plugin has laid over the task's variables."""
        variables = self.available_variables or {}
        layers = variables.layers if type(variables) is LazyDict else [variables]
        return {key: value for layer in reversed(layers) if type(layer) is dict for key, value in layer.items()}

    def set_available_variables(self, variables):
        self.available_variables = variables

    def copy_with_new_env(self, available_variables=None, **_):
        return Templar(self._loader, available_variables or self.available_variables)

    _available_variables = property(lambda self: self.available_variables, set_available_variables)
    is_template = is_possibly_template = templatable = _contains_vars = staticmethod(_has_template)


class DataLoader(bridge.Incomplete):
    def get_basedir(self):
        return wire.ask_known('template', '{{ playbook_dir }}', {})

    def path_dwim(self, given):
        given = posixpath.expanduser(given)
        return given if given.startswith('/') else files.absolute(posixpath.join(self.get_basedir(), given))

    def path_exists(self, path):
        return bool(files.kind(self.path_dwim(path)))

    def is_file(self, path):
        return files.kind(self.path_dwim(path)) == 'file'

    def is_directory(self, path):
        return files.kind(self.path_dwim(path)) == 'directory'

    def get_real_file(self, file_path, decrypt=True):
        return self.path_dwim(file_path)

    def _get_file_contents(self, file_name):
        if not self.is_file(file_name):
            raise errors.AnsibleFileNotFound("Unable to retrieve file contents\nCould not find or access '%s'"
                                             % file_name)
        return files.read(self.path_dwim(file_name)).encode(), True

    def load(self, data, *_, **__):
        return yaml.load(data)

    def load_from_file(self, file_name, **_):
        return yaml.load(self._get_file_contents(file_name)[0])
