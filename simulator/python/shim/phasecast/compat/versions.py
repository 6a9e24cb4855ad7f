"""distutils, which Python 3.12 dropped, and the little of pkg_resources that plugins use."""
import functools
import re
import types

from phasecast import bridge
from phasecast.modules import provide


@functools.total_ordering
class LooseVersion:
    def __init__(self, vstring=None):
        if vstring:
            self.parse(vstring)

    def parse(self, vstring):
        self.vstring = vstring
        parts = [part for part in re.split(r'(\d+|[a-z]+|\.)', vstring) if part not in ('', '.')]
        self.version = [int(part) if part.isdigit() else part for part in parts]

    def _key(self):
        # Python 2 puts every number before every text, where Python 3 raises.
        return [(isinstance(part, str), part) for part in self.version]

    def _key_of(self, other):
        return (type(self)(other) if isinstance(other, str) else other)._key()

    def __eq__(self, other):
        return isinstance(other, (str, LooseVersion)) and self._key() == self._key_of(other)

    def __lt__(self, other):
        return self._key() < self._key_of(other)

    def __hash__(self):
        return hash(self.vstring)

    def __str__(self):
        return self.vstring

    def __repr__(self):
        return "%s ('%s')" % (type(self).__name__, self)


class StrictVersion(LooseVersion):
    def parse(self, vstring):
        found = re.fullmatch(r'(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?', vstring)
        if not found:
            raise ValueError("invalid version number '%s'" % vstring)
        self.vstring = vstring
        self.version = tuple(int(part or 0) for part in found.group(1, 2, 3))
        self.prerelease = found.group(4) and (found.group(4), int(found.group(5)))

    def _key(self):
        return self.version, self.prerelease or ('final',)


def strtobool(val):
    word = val.lower()
    if word not in 'y yes t true on 1 n no f false off 0'.split():
        raise ValueError('invalid truth value %r' % (word,))
    return int(word in 'y yes t true on 1'.split())


def get_distribution(name):
    if name not in ('ansible', 'ansible-core', 'ansible-base'):
        bridge.unsupported('the version of the Python package %r' % name)
    return types.SimpleNamespace(version=bridge.current().version, project_name=name)


def install():
    for name in ('distutils.version', 'ansible.module_utils.compat.version'):
        provide(name, LooseVersion=LooseVersion, StrictVersion=StrictVersion)
    provide('distutils.util', strtobool=strtobool)
    provide('pkg_resources', get_distribution=get_distribution, parse_version=LooseVersion)
