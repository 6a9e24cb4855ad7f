"""The one way out of Python: a question goes to the simulator as text, and text comes back."""
import functools
import json

_host = None
_calls = []


class Halt(BaseException):
    """Ends a call. It is no Exception, so that a plugin's own handlers let it by."""


class Call:
    """One request of the simulator. They nest, as when an action templates text that uses a filter."""

    def __init__(self, subject, version, on_host):
        self.subject = subject
        self.version = version
        self.on_host = on_host
        self.task = None
        self.run_module = None
        self.halted = None
        self.gaps = {}
        self.scratch = {}
        self.environment = {}
        self.random = None
        self.slept = 0
        # What the call has made of unknown values: see unknown.py.
        self.met = []
        self.touched = []
        self.latest = None
        self.withheld = frozenset()

    def __enter__(self):
        _calls.append(self)
        return self

    def __exit__(self, *_):
        _calls.pop()

    def since(self, *version):
        return _major_and_minor(self.version) >= version


@functools.cache
def _major_and_minor(version):
    return tuple(int(part) for part in version.split('.')[:2] if part.isdigit())


def connect(host):
    global _host
    _host = host


def current():
    """None while the shim itself starts."""
    return _calls[-1] if _calls else None


def halt(kind, what):
    """The outcome is settled here, even for a plugin that catches everything and goes on."""
    call = current()
    call.halted = call.halted or [kind, what]
    raise Halt()


def unsupported(what):
    halt('unsupported', '%s, which %s needs' % (what, current().subject))


def note_gap(word, what):
    """Something is missing here that a real machine may have. A failure that mentions the word is not believed."""
    if _calls:
        _calls[-1].gaps[word] = what


def exchange(question):
    """Gives the answer's text: empty for nothing, and an error where it starts with "!"."""
    if _calls[-1].halted:
        raise Halt()
    answer = _host(question)
    if answer[:1] != '!':
        return answer
    from phasecast.surface import errors
    kind, message = json.loads(answer[1:])
    if kind == 'halt':
        halt(kind, message)
    raise errors.named(kind)(message)


class Incomplete:
    """A base for the shim's classes, which have less than Ansible's."""

    def __getattr__(self, name):
        owner = type(self).__name__
        if not name.startswith('__'):
            note_gap(name, '%s.%s' % (owner, name))
        raise AttributeError('%r object has no attribute %r' % (owner, name))
