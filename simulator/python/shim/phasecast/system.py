"""Programs, the network, the environment, chance and waiting: all are the simulator's to answer or refuse."""
import _random
import atexit
import io
import linecache
import os
import random
import socket
import subprocess
import time
from collections.abc import MutableMapping

from phasecast import bridge, wire


def run_command(command, data=None):
    """Gives the exit code, stdout and stderr."""
    if not bridge.current().on_host:
        bridge.unsupported('a program on the control host')
    words = command if isinstance(command, (str, bytes)) else [str(word) for word in command]
    return tuple(wire.ask('run_command', words, data))


class Popen(bridge.Incomplete):
    """Output is text, as it was in Python 2; text has a `decode` here."""

    def __init__(self, args, *_, **options):
        if not bridge.current().on_host:
            run_command(args)
        self.args = args
        self.returncode = None
        self.merges = options.get('stderr') == subprocess.STDOUT

    def communicate(self, input=None, timeout=None):
        if self.returncode is None:
            self.returncode, out, err = run_command(self.args, input)
            self.output = (out + err, None) if self.merges else (out, err)
        return self.output

    def wait(self, timeout=None):
        self.communicate()
        return self.returncode

    poll = kill = wait
    stdout = property(lambda self: io.StringIO(self.communicate()[0]))
    stderr = property(lambda self: io.StringIO(self.communicate()[1]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


def refuse_network(*_, **__):
    bridge.unsupported('the network')


def _resolve(name):
    address = wire.ask_known('resolve', name)
    if address is None:
        raise socket.gaierror(-2, 'Name or service not known')
    return address


def _fact(name):
    return wire.ask_known('fact', name)


class Environment(MutableMapping):
    """os.environ. What a call sets lasts until it ends."""

    def __getitem__(self, name):
        call = bridge.current()
        value = call and (call.environment[name] if name in call.environment else wire.ask('environment', name))
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name, value):
        bridge.current().environment[name] = value

    def __delitem__(self, name):
        self[name] = None

    def __iter__(self):
        return (name for name in ('HOME', 'PATH', 'USER') if name in self)

    def __len__(self):
        return len(list(iter(self)))

    def copy(self):
        return dict(self)


def _generator():
    """Seeded by the simulator on first use, so that every prediction draws the same."""
    call = bridge.current()
    call.random = call.random or _random.Random(wire.ask('random'))
    return call.random


class Chance(random.Random):
    def seed(self, value=None, version=2):
        if value is not None:
            bridge.current().random = random.Random(value)

    def random(self):
        return _generator().random()

    def getrandbits(self, count):
        return _generator().getrandbits(count)


def _sleep(seconds):
    bridge.current().slept += seconds


def _skipping(clock):
    return lambda: clock() + (bridge.current().slept if bridge.current() else 0)


def install():
    subprocess.Popen = Popen
    os.system = lambda command: run_command(command)[0] << 8
    os.popen = lambda command, *_: io.StringIO(run_command(command)[1])
    socket.socket.__init__ = socket.create_connection = socket.getaddrinfo = socket.gethostbyaddr = refuse_network
    socket.gethostbyname = _resolve
    socket.getfqdn = lambda name='': name or _fact('ansible_fqdn')
    socket.gethostname = lambda: _fact('ansible_nodename')
    os.environ = Environment()

    chance = Chance()
    for name in random.__all__:
        if getattr(getattr(random, name), '__self__', None) is random._inst:
            setattr(random, name, getattr(chance, name))
    os.urandom = random._urandom = chance.randbytes

    atexit.register = lambda function, *_, **__: function
    time.sleep = _sleep
    time.time, time.monotonic = _skipping(time.time), _skipping(time.monotonic)
    # A traceback would otherwise go looking for source files.
    linecache.checkcache = lambda *_: None
    linecache.updatecache = lambda *_: []
