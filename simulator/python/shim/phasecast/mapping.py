"""`hostvars`, `groups` and a task's variables, fetched key by key so that the simulator sees what is read."""
import copy
from collections.abc import Mapping, MutableMapping

_MISSING = object()


class Handle:
    """One of the simulator's lazy mappings."""

    __slots__ = ('number', 'ask_key', 'ask', 'seen')

    def __init__(self, number, ask_key, ask):
        self.number = number
        self.ask_key = ask_key
        self.ask = ask
        # A plugin that changes a value finds its change when it looks again.
        self.seen = {}

    def get(self, key, default):
        if key not in self.seen:
            self.seen[key] = self.ask_key('get', self.number, key, _MISSING) if isinstance(key, str) else _MISSING
        value = self.seen[key]
        return default if value is _MISSING else value

    def __contains__(self, key):
        if key in self.seen:
            return self.seen[key] is not _MISSING
        return isinstance(key, str) and self.ask_key('has', self.number, key, False)

    def __iter__(self):
        return iter(self.ask('keys', self.number))


class LazyDict(dict):
    """
    Layers of handles and plain dicts, the winner first. It is a dict because plugins insist on one, as 3.7's
    oo_merge_hostvars does, and merging two of them only stacks their layers.
    """

    __slots__ = ('layers',)

    def __init__(self, layers):
        # json's C encoder writes "{}" without asking, where the dict underneath is empty.
        super().__init__(lazy=True)
        self.layers = layers

    def get(self, key, default=None):
        for layer in self.layers:
            value = layer.get(key, _MISSING)
            if value is not _MISSING:
                return value
        return default

    def __getitem__(self, key):
        value = self.get(key, _MISSING)
        if value is _MISSING:
            raise KeyError(key)
        return value

    def __contains__(self, key):
        for layer in self.layers:
            if key in layer:
                return True
        return False

    def keys(self):
        return list(dict.fromkeys(key for layer in reversed(self.layers) for key in layer))

    def values(self):
        return [self[key] for key in self]

    def items(self):
        return [(key, self[key]) for key in self]

    def __iter__(self):
        return iter(self.keys())

    def __len__(self):
        return len(self.keys())

    def __bool__(self):
        return any(layer.ask('any', layer.number) if type(layer) is Handle else layer for layer in self.layers)

    def __setitem__(self, key, value):
        if type(self.layers[0]) is Handle:
            self.layers.insert(0, {})
        self.layers[0][key] = value

    def __delitem__(self, key):
        self.layers = [dict(self.items())]
        del self.layers[0][key]

    def update(self, other=(), **more):
        self.layers[:0] = [more, *(other.copy().layers if type(other) is LazyDict else [dict(other)])]

    def copy(self):
        return LazyDict([copy.copy(layer) if type(layer) is dict else layer for layer in self.layers])

    def __deepcopy__(self, memo):
        return LazyDict([Handle(layer.number, layer.ask_key, layer.ask) if type(layer) is Handle
                         else copy.deepcopy(layer, memo) for layer in self.layers])

    def __or__(self, other):
        merged = self.copy()
        merged.update(other)
        return merged

    def __eq__(self, other):
        return isinstance(other, dict) and dict(self.items()) == dict(other.items())

    def __ne__(self, other):
        return not self == other

    def __repr__(self):
        return repr(dict(self.items()))

    def pop(self, key, *default):
        if key not in self:
            return {}.pop(key, *default)
        value = self[key]
        del self[key]
        return value

    __copy__ = copy
    __hash__ = None
    setdefault = MutableMapping.setdefault


class HostVarsVars(Mapping):
    """From Ansible 2.6, `hostvars[host]` is a mapping and no dict, which 3.7's oo_merge_dicts really fails on."""

    def __init__(self, variables):
        self.variables = variables
        self.get = variables.get

    def __getitem__(self, key):
        return self.variables[key]

    def __contains__(self, key):
        return key in self.variables

    def __iter__(self):
        return iter(self.variables)

    def __len__(self):
        return len(self.variables)

    def __bool__(self):
        return bool(self.variables)

    def __repr__(self):
        return repr(self.variables)

    def __deepcopy__(self, memo):
        return HostVarsVars(copy.deepcopy(self.variables, memo))
