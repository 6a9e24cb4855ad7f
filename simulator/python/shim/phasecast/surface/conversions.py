"""How a module's argument becomes the type that its spec asks for. Each raises TypeError or ValueError."""
import ast
import json
import os
import re

from phasecast.surface.helpers import boolean, human_to_bytes, jsonify, to_text

_FIELD = re.compile(r'''(?:\\.|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|[^, \\'"])+''', re.DOTALL)
_FIELD_PIECE = re.compile(r'''\\(.)|"((?:\\.|[^"\\])*)"?|'((?:\\.|[^'\\])*)'?''', re.DOTALL)


def _refuse(value, wanted):
    raise TypeError('%s cannot be converted to %s' % (type(value), wanted))


def _to_list(value):
    if isinstance(value, list):
        return value
    if isinstance(value, str):
        return value.split(',')
    return [str(value)] if isinstance(value, (int, float)) else _refuse(value, 'a list')


def _literal_dict(text):
    try:
        return json.loads(text)
    except ValueError:
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            raise TypeError('unable to evaluate string as dictionary') from None


def _unquote(piece):
    return piece.group(1) or re.sub(r'\\(.)', r'\1', piece.group(2) or piece.group(3) or '')


def _to_dict(value):
    if isinstance(value, dict):
        return value
    if not isinstance(value, str):
        _refuse(value, 'a dict')
    if value.startswith('{'):
        return _literal_dict(value)
    if '=' not in value:
        raise TypeError('dictionary requested, could not parse JSON or key=value')
    fields = (_FIELD_PIECE.sub(_unquote, field) for field in _FIELD.findall(value.strip()))
    return dict(field.split('=', 1) for field in fields if field)


def _to_bool(value):
    return boolean(value) if isinstance(value, (str, int, float)) else _refuse(value, 'a bool')


def _number(kind, sources, wanted):
    def convert(value):
        try:
            if isinstance(value, (kind, sources)):
                return value if isinstance(value, kind) else kind(value)
        except ValueError:
            pass
        _refuse(value, wanted)
    return convert


def _size(wanted):
    def convert(value):
        try:
            return human_to_bytes(value)
        except ValueError:
            _refuse(value, wanted)
    return convert


def _to_json(value):
    if isinstance(value, str):
        return value.strip()
    return jsonify(value) if isinstance(value, (list, dict)) else _refuse(value, 'a json string')


CONVERSIONS = {
    'str': to_text,
    'list': _to_list,
    'dict': _to_dict,
    'bool': _to_bool,
    'int': _number(int, str, 'an int'),
    'float': _number(float, (str, int), 'a float'),
    'path': lambda value: os.path.expanduser(os.path.expandvars(to_text(value))),
    'raw': lambda value: value,
    'json': _to_json,
    'jsonarg': _to_json,
    'bytes': _size('a Byte value'),
    'bits': _size('a Bit value'),
}
