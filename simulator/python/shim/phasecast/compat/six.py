"""six, alone and as Ansible bundles it."""
import builtins
import configparser
import functools
import io
import itertools
import shlex
import sys
import urllib.error
import urllib.parse
import urllib.request

from phasecast.compat.python2 import unicode
from phasecast.modules import provide


def add_metaclass(metaclass):
    def remake(cls):
        body = {name: value for name, value in vars(cls).items() if name not in ('__dict__', '__weakref__')}
        return metaclass(cls.__name__, cls.__bases__, body)
    return remake


def reraise(kind, value, traceback=None):
    raise (kind() if value is None else value).with_traceback(traceback)


def raise_from(value, cause):
    raise value from cause


def install():
    for root in ('six', 'ansible.module_utils.six', 'ansible.compat.six'):
        provide(
            root, PY2=False, PY3=True, string_types=(str,), text_type=unicode, binary_type=bytes,
            integer_types=(int,), class_types=(type,), MAXSIZE=2 ** 63 - 1, StringIO=io.StringIO, BytesIO=io.BytesIO,
            u=lambda text: text, b=lambda text: text.encode('latin-1'), unichr=chr, print_=print, next=next,
            iteritems=lambda d: iter(d.items()), itervalues=lambda d: iter(d.values()), iterkeys=iter,
            viewitems=lambda d: d.items(), viewvalues=lambda d: d.values(), viewkeys=lambda d: d.keys(),
            add_metaclass=add_metaclass, with_metaclass=lambda metaclass, *bases: metaclass('Base', bases, {}),
            reraise=reraise, raise_from=raise_from)
        provide(
            root + '.moves', reduce=functools.reduce, range=range, xrange=range, map=map, filter=filter, zip=zip,
            zip_longest=itertools.zip_longest, shlex_quote=shlex.quote, StringIO=io.StringIO, cStringIO=io.StringIO)
        moved = {'configparser': configparser, 'builtins': builtins, 'urllib_parse': urllib.parse,
                 'urllib.parse': urllib.parse, 'urllib.error': urllib.error, 'urllib.request': urllib.request}
        for name, module in moved.items():
            path = '%s.moves.%s' % (root, name)
            parent, _, child = path.rpartition('.')
            provide(parent, **{child: module})
            sys.modules[path] = module
