"""Ansible's small functions."""
import datetime
import json
import re
from collections.abc import Iterable, Mapping, Sequence, Set

from phasecast import bridge

BOOLEANS_TRUE = frozenset(('y', 'yes', 'on', '1', 'true', 't', 1))
BOOLEANS_FALSE = frozenset(('n', 'no', 'off', '0', 'false', 'f', 0))
BOOLEANS = BOOLEANS_TRUE | BOOLEANS_FALSE


def _not_text(value, nonstring):
    if nonstring == 'strict':
        raise TypeError('obj must be a string type')
    return '' if nonstring == 'empty' else str(value)


def to_text(obj, encoding='utf-8', errors=None, nonstring='simplerepr'):
    if isinstance(obj, bytes):
        return obj.decode(encoding, errors if errors in ('strict', 'ignore', 'replace') else 'surrogateescape')
    return obj if isinstance(obj, str) or nonstring == 'passthru' else _not_text(obj, nonstring)


def to_bytes(obj, encoding='utf-8', errors=None, nonstring='simplerepr'):
    if isinstance(obj, bytes):
        return obj
    text = to_text(obj, nonstring=nonstring)
    return text.encode(encoding, 'surrogateescape') if isinstance(text, str) else text


to_native = to_unicode = to_str = to_text


def boolean(value, strict=True):
    word = to_text(value).strip().lower() if isinstance(value, (str, bytes)) else value
    if word in BOOLEANS_TRUE:
        return True
    if word in BOOLEANS_FALSE or not strict:
        return False
    raise TypeError("The value '%s' is not a valid boolean.  Valid booleans include: %s"
                    % (value, ', '.join(sorted(map(repr, BOOLEANS)))))


def to_bool(a):
    """The `bool` filter."""
    if a is None or isinstance(a, bool):
        return a
    return (a.lower() if isinstance(a, str) else a) in ('yes', 'on', '1', 'true', 1)


def is_string(seq):
    return isinstance(seq, (str, bytes))


def is_iterable(seq, include_strings=False):
    return isinstance(seq, Iterable) and (include_strings or not is_string(seq))


def is_sequence(seq, include_strings=False):
    return isinstance(seq, Sequence) and (include_strings or not is_string(seq))


def human_to_bytes(number, default_unit=None, isbits=False):
    found = re.match(r'\s*(\d*\.?\d+)\s*([A-Za-z]+)?', str(number))
    unit = found and (found.group(2) or default_unit or 'B')[0].upper()
    if not found or unit not in 'BKMGTPEZY':
        raise ValueError("human_to_bytes() can't interpret following string: %s" % number)
    return round(float(found.group(1)) * 1024 ** 'BKMGTPEZY'.index(unit))


class AnsibleJSONEncoder(json.JSONEncoder):
    def default(self, value):
        if isinstance(value, bytes):
            return to_text(value)
        if isinstance(value, datetime.date):
            return value.isoformat()
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, (Set, type({}.values()))):
            return list(value)
        return super().default(value)


def jsonify(data, **options):
    return json.dumps(data, cls=AnsibleJSONEncoder, **options)


def merge_hash(x, y, recursive=True):
    merged = dict(x)
    for key, value in y.items():
        nested = recursive and isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = merge_hash(merged[key], value) if nested else value
    return merged


def combine_vars(a, b):
    merged = a.copy()
    merged.update(b)
    return merged


def isidentifier(ident):
    return isinstance(ident, str) and ident.isascii() and ident.isidentifier()


def unquote(data):
    return data[1:-1] if len(data) > 1 and data[0] == data[-1] and data[0] in '"\'' else data


class Display(bridge.Incomplete):
    """Shows nothing."""

    verbosity = 0
    columns = 79

    def display(self, *_, **__):
        pass

    banner = warning = deprecated = error = debug = verbose = system_warning = display
    v = vv = vvv = vvvv = vvvvv = vvvvvv = display
