"""
Unknown values in Python. Each is a piece of marked text, so it can be stored, copied and joined to other text, and
whatever holds the mark on the way out is unknown again. Any other use is noted on the call as a touch.
"""
import re
import zlib

from phasecast import bridge

MARK = 'phasecastunknown'
_MARKED = re.compile(MARK + r'([0-9a-f]{16})?', re.IGNORECASE)
_reasons = {}


def _touching(name):
    def method(self, *args):
        _touch(self)
        return getattr(str, name)(self, *args)
    return method


def _touch(value):
    call = bridge.current()
    call.latest = reason_in(value)
    call.touched.append(call.latest)


class Unknown(str):
    """32 characters long, as secrets are often asked to be."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __getattribute__(self, name):
        # `isinstance` asks for __class__ where the type itself says no.
        if name not in ('__deepcopy__', '__copy__'):
            _touch(self)
        return str.__getattribute__(self, name)

    def __bool__(self):
        _touch(self)
        return True

    # It may stand for a list or a dict, and any part of it is as unknown as the whole.
    def __iter__(self):
        _touch(self)
        return iter([self])

    def __getitem__(self, _):
        _touch(self)
        return self

    def __deepcopy__(self, _=None):
        return self

    __copy__ = __deepcopy__


for _name in 'eq ne lt le gt ge len contains mod mul'.split():
    setattr(Unknown, '__%s__' % _name, _touching('__%s__' % _name))


def stand_in(reason):
    """Gives None for a reason that the call withholds, to see how a plugin does without it."""
    call = bridge.current()
    call.met.append(reason)
    if reason in call.withheld:
        return None
    digest = '%016x' % zlib.crc32(reason.encode('utf-8', 'replace'))
    _reasons[digest] = reason
    return Unknown(MARK + digest)


def reason_in(text):
    """Why this text is unknown, or None where it is not."""
    found = _MARKED.search(text) if len(text if type(text) is str else str.__str__(text)) >= len(MARK) else None
    return found and _reasons.get((found.group(1) or '').lower(), 'a value made from an unknown one')
