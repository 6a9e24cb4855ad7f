"""Imports from the tree. Its source comes from the simulator, since Python has no disk."""
import importlib.machinery
import marshal
import posixpath
import sys
import types
import warnings

from phasecast import bridge, wire

_OWN_PATH = list(sys.path)
_code = {}
_plugins = {}
_imported = set()


def compile_source(path, source):
    """Gives the bytes as Latin-1 text, or None where the source does not compile."""
    try:
        return marshal.dumps(_compile(path, source)).decode('latin-1')
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _compile(path, source):
    with warnings.catch_warnings(action='ignore'):
        return compile(source.lstrip('\ufeff'), path, 'exec', dont_inherit=True)


def code_of(path):
    if path not in _code:
        # This is megabytes for a tree, so it crosses as it is: a byte to a character, and not in JSON.
        form, _, content = bridge.exchange(wire.dumps(['code', path])).partition(' ')
        try:
            _code[path] = marshal.loads(content.encode('latin-1')) if form == 'bytecode' else _compile(path, content)
        except SyntaxError as error:
            # It may well be sound Python 2.
            bridge.unsupported('Python that version 3 cannot read (%s:%s)' % (posixpath.basename(path), error.lineno))
    return _code[path]


def load_plugin(path):
    """Runs a plugin's file once. What it found missing counts against each later call of it."""
    call = bridge.current()
    if path not in _plugins:
        module = types.ModuleType('ansible.plugins.%s' % posixpath.basename(path)[:-len('.py')])
        module.__file__ = path
        sys.modules.setdefault(module.__name__, module)
        exec(code_of(path), vars(module))
        _plugins[path] = module, dict(call.gaps)
    module, gaps = _plugins[path]
    call.gaps.update(gaps)
    return module


def forget():
    """The tree has changed."""
    for name in _imported | {module.__name__ for module, _ in _plugins.values()}:
        module = sys.modules.get(name)
        if getattr(module, '__file__', None):
            del sys.modules[name]
            parent, _, child = name.rpartition('.')
            getattr(sys.modules.get(parent), '__dict__', {}).pop(child, None)
    for cache in (_code, _plugins, _imported):
        cache.clear()
    sys.path[:] = _OWN_PATH


class TreeFinder:
    """Comes last among the finders. It serves folders that a plugin adds to sys.path, and `module_utils`."""

    def find_spec(self, name, folders, target=None):
        parent, _, child = name.rpartition('.')
        if not bridge.current() or name.partition('.')[0] in sys.stdlib_module_names:
            return None
        if parent == 'ansible.module_utils':
            folders = wire.ask('module_utils')
        for folder in sys.path if folders is None else folders:
            if folder not in _OWN_PATH:
                spec = self._find_in(name, posixpath.join(folder, child))
                if spec:
                    return spec
        bridge.note_gap(name if name.startswith('ansible') else name.partition('.')[0], 'the Python module %r' % name)
        return None

    def _find_in(self, name, stem):
        is_folder = wire.ask('source_kind', stem) == 'directory'
        for path in [stem + '/__init__.py'] * is_folder + [stem + '.py']:
            if wire.ask('source_kind', path) == 'file':
                return self._spec(name, path, [stem] if path.endswith('/__init__.py') else None)
        return self._spec(name, None, [stem]) if is_folder else None

    def _spec(self, name, path, folders):
        spec = importlib.machinery.ModuleSpec(name, self, origin=path)
        spec.submodule_search_locations = folders
        return spec

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        origin = module.__spec__.origin
        _imported.add(module.__name__)
        module.__file__ = origin or module.__path__[0]
        if origin:
            exec(code_of(origin), vars(module))
