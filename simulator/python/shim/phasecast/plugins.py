"""Runs filters, tests and lookups."""
from phasecast import bridge, library, wire
from phasecast.outcomes import error_outcome
from phasecast.surface.bases import Absent
from phasecast.surface.templar import DataLoader, Templar

_CATALOGUES = {'filter': ('FilterModule', 'filters'), 'test': ('TestModule', 'tests')}


class JinjaContext(bridge.Incomplete):
    """What a filter marked `contextfilter` gets first."""

    def get(self, name, default=None):
        return wire.ask_key('resolve_variable', 0, name, default)

    resolve = __getitem__ = get

    def __contains__(self, name):
        return self.get(name, self) is not self


def _functions(kind, path):
    module = library.load_plugin(path)
    holder, method = _CATALOGUES[kind]
    if '_catalogue' not in vars(module):
        module._catalogue = getattr(getattr(module, holder)(), method)() if hasattr(module, holder) else {}
    return module._catalogue


def _evaluate(call, work):
    """A value that was chosen by looking at an unknown one is unknown, and so is any error where one took part."""
    try:
        outcome = ['ok', wire.pack(work())]
    except Exception as error:
        return ['unknown', (call.touched or call.met)[-1]] if call.met else error_outcome(call, error)
    return ['unknown', call.touched[0]] if call.touched else outcome


def names(call, kind, path):
    return _evaluate(call, lambda: list(_functions(kind, path)))


def apply(call, kind, path, name, args, keywords):
    def work():
        function = _functions(kind, path)[name]
        first = getattr(function, 'takes_first', None)
        given = [] if not first else [JinjaContext() if first == 'context' else Absent("Jinja's " + first)]
        return function(*given, *args, **keywords)
    return _evaluate(call, work)


def lookup(call, path, terms, keywords, variables):
    def work():
        loader = DataLoader()
        plugin = library.load_plugin(path).LookupModule(loader=loader, templar=Templar(loader, variables))
        return plugin.run(terms, variables=variables, **keywords)
    return _evaluate(call, work)
