"""Makes the modules that plugins import out of the shim's own."""
import sys
import types

from phasecast import bridge

# Comes along with `import *`, and so shows that a missing name may be the shim's fault.
STAR = 'imported_all_from_shim'


def public(module):
    return {name: value for name, value in vars(module).items() if not name.startswith('_')}


def provide(path, *sources, **names):
    """Makes or extends the module `path`, and its parents, from the public names of `sources` and from `names`."""
    if path not in sys.modules:
        module = sys.modules[path] = types.ModuleType(path)
        vars(module).update({'__path__': [], '__getattr__': _reporting_gaps(path), STAR: True})
        parent, _, child = path.rpartition('.')
        if parent:
            setattr(provide(parent), child, module)
    module = sys.modules[path]
    for source in sources:
        vars(module).update(public(source))
    vars(module).update(names)
    return module


def _reporting_gaps(path):
    def missing(name):
        if not name.startswith('__'):
            bridge.note_gap(name, '%s.%s' % (path, name))
        raise AttributeError('module %r has no attribute %r' % (path, name))
    return missing
