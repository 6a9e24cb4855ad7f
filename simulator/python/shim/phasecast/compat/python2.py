"""Names and methods that Python 2.7 had. Real control hosts and RHEL 7 run it, so plugins lean on them."""
import base64
import builtins
import collections
import collections.abc
import configparser
import functools
import gc
import io
import re
import shlex
import sys
import urllib.error
import urllib.parse
import urllib.request

from phasecast.modules import provide, public

# Errors that Python 3 raises for what was sound in Python 2.
HABIT = re.compile(
    r"'(dict_(keys|values|items)|map|filter|zip|range)'|bytes-like object|not supported between instances"
    r"|changed size during iteration|Strings must be encoded|is not a text encoding|not \"?bytes\b|concat str to bytes"
    r"|has no attribute '(message|next)'|'cmp' is an invalid|unexpected keyword argument 'cmp'")


class _TextType(type):
    def __instancecheck__(cls, value):
        return isinstance(value, str)

    def __subclasscheck__(cls, kind):
        return issubclass(kind, str)


class unicode(str, metaclass=_TextType):
    """Takes an encoding even for text, which Python 2 would have held as bytes."""

    def __new__(cls, value='', *codec):
        return str(value, *codec) if codec and isinstance(value, bytes) else str(value)


def _decode_text(text, encoding='utf-8', errors='strict'):
    return base64.b64decode(text).decode('utf-8', 'replace') if encoding.replace('-', '') == 'base64' else text


def _encode_bytes(data, encoding='utf-8', errors='strict'):
    if encoding == 'hex':
        return data.hex()
    return base64.encodebytes(data).decode() if encoding.replace('-', '') == 'base64' else data


def _extend(kind, **methods):
    """Built-in types refuse setattr, but the dict behind them can be reached."""
    gc.get_referents(vars(kind))[0].update(methods)
    sys._clear_internal_caches()


def _taking_text(encode):
    return lambda data, *args, **options: encode(data.encode() if isinstance(data, str) else data, *args, **options)


_split_url = urllib.parse._urlsplit


def _split_host_and_port(url, *args, **options):
    """Before Python 3.9, what came before a colon was no scheme if only digits came after it."""
    return (None, None, url, None, None) if re.fullmatch(r'[^:/]+:\d+', url) else _split_url(url, *args, **options)


def install():
    vars(builtins).update(
        unicode=unicode, basestring=str, long=int, xrange=range, unichr=chr, reduce=functools.reduce,
        cmp=lambda a, b: (a > b) - (a < b), StandardError=Exception)
    _extend(dict, iteritems=lambda self: iter(self.items()), itervalues=lambda self: iter(self.values()),
            iterkeys=lambda self: iter(self), has_key=lambda self, key: key in self)
    _extend(str, decode=_decode_text)
    _extend(bytes, encode=_encode_bytes)
    vars(collections).update(public(collections.abc))
    base64.b64encode = _taking_text(base64.b64encode)
    urllib.parse._urlsplit = _split_host_and_port
    configparser.SafeConfigParser = configparser.ConfigParser
    configparser.RawConfigParser.readfp = configparser.RawConfigParser.read_file
    sys.modules.update(ConfigParser=configparser, urlparse=urllib.parse, __builtin__=builtins)
    provide('StringIO', StringIO=io.StringIO)
    provide('cStringIO', StringIO=io.StringIO)
    provide('pipes', quote=shlex.quote)
    provide('urllib2', urllib.request, urllib.error)
