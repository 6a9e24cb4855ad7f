"""Values as they cross to and from the simulator. simulator/python/wire.ts is the other side."""
import json
import math
from collections.abc import Iterator, Mapping, MappingView, Set

from phasecast import bridge, unknown
from phasecast.mapping import Handle, HostVarsVars, LazyDict
from phasecast.surface.undefined import Undefined

_SAFE_INTEGER = 2 ** 53
_CONSTANTS = {'true': True, 'false': False, 'null': None}


class Opaque:
    """An object of the simulator's that Python can only show and hand back."""

    def __init__(self, handle, text):
        self.handle = handle
        self.text = text

    def __str__(self):
        return self.text

    def __getattr__(self, name):
        if name.startswith('__'):
            raise AttributeError(name)
        bridge.unsupported('the attribute %r of %s' % (name, self.text))


_TAGGED = {
    'shared': lambda number: loads(bridge.exchange('["shared",%d]' % number)),
    'lazy': lambda handle: LazyDict([Handle(handle, ask_key, ask)]),
    'hostvars': lambda handle: LazyDict([Handle(handle, _ask_host, ask)]),
    'unknown': unknown.stand_in,
    'undefined': lambda message: Undefined(message),
    'opaque': Opaque,
    'pairs': dict,
    'tuple': tuple,
    'set': set,
    'generator': lambda items: (item for item in items),
    'float': float,
}


def _untag(entries):
    tagged = entries.get('$')
    return entries if tagged is None else _TAGGED[tagged[0]](*tagged[1:])


_plain = json.JSONDecoder().raw_decode
_tagged = json.JSONDecoder(object_hook=_untag).raw_decode
dumps = json.JSONEncoder(separators=(',', ':'), check_circular=False).encode
_quote = json.encoder.encode_basestring_ascii


def loads(text):
    return (_tagged if '{"$":' in text else _plain)(text)[0]


def pack(value):
    """Every container becomes a list that starts with its kind, since JavaScript's objects reorder keys."""
    kind = type(value)
    if kind is str:
        return value if len(value) < len(unknown.MARK) else _pack_text(value)
    if kind is bool or value is None or (kind is int and -_SAFE_INTEGER < value < _SAFE_INTEGER):
        return value
    if kind is list:
        return ['list', *map(pack, value)]
    if kind is dict:
        return ['dict', *[pack(part) for entry in value.items() for part in entry]]
    return _pack_other(value, kind)


def _pack_text(text):
    reason = unknown.reason_in(text)
    return ['unknown', reason] if reason else text


def _pack_other(value, kind):
    if issubclass(kind, str):
        return _pack_text(str.__str__(value))
    if kind is LazyDict:
        return ['layers', *[['handle', layer.number] if type(layer) is Handle else pack(layer)
                            for layer in value.layers if type(layer) is Handle or layer]]
    if kind is HostVarsVars:
        return pack(value.variables)
    if kind is Opaque:
        return ['handle', value.handle]
    if isinstance(value, Undefined):
        return ['undefined', value._undefined_message]
    if isinstance(value, int):
        return ['int', int.__repr__(value)]
    if isinstance(value, float):
        return ['float', value if math.isfinite(value) else json.dumps(value)]
    if isinstance(value, (bytes, bytearray)):
        return _pack_text(value.decode('utf-8', 'replace'))
    if isinstance(value, Mapping):
        return pack(dict(value.items()))
    if isinstance(value, tuple):
        return ['tuple', *map(pack, value)]
    # Python 2's keys(), map() and filter() gave lists, and Ansible 2.10 and later unroll generators.
    if isinstance(value, (list, Iterator, MappingView, range)):
        return pack(list(value))
    if isinstance(value, Set):
        return ['set', *map(pack, value)]
    return ['object', kind.__name__, pack(str(value))]


def _receive(question, default):
    answer = bridge.exchange(question)
    return _CONSTANTS[answer] if answer in _CONSTANTS else loads(answer) if answer else default


def ask(topic, *values):
    """Gives None where there is no answer."""
    parts = [_quote(part) if type(part) is str else dumps(part) for part in (topic, *map(pack, values))]
    return _receive('[%s]' % ','.join(parts), None)


def ask_known(topic, *values):
    """The same, for an answer that the caller cannot do without."""
    answer = ask(topic, *values)
    if type(answer) is unknown.Unknown:
        bridge.halt('unknown', unknown.reason_in(answer))
    return answer


def ask_key(topic, handle, key, default):
    """The short way for the commonest questions, those about one key of a lazy mapping."""
    call = bridge.current()
    met = len(call.met)
    answer = _receive('["%s",%d,%s]' % (topic, handle, _quote(key)), default)
    # An unknown deep inside a value is blamed only once it is touched, and one that is withheld cannot be.
    call.latest = None
    for reason in call.met[met:]:
        if type(answer) is unknown.Unknown or reason in call.withheld:
            call.latest = reason
    return answer


def _ask_host(topic, handle, host, default):
    answer = ask_key(topic, handle, host, default)
    return HostVarsVars(answer) if type(answer) is LazyDict and bridge.current().since(2, 6) else answer
