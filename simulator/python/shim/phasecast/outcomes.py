"""What to make of a failure: one that would really happen, or one that is the simulator's own."""
import re
import traceback

from phasecast import bridge
from phasecast.compat import python2
from phasecast.modules import STAR
from phasecast.surface.undefined import UndefinedError


def doubt(call, message, error=None):
    """Names what the shim lacks, where the failure may come from that and not from the user's input."""
    for word, what in reversed(call.gaps.items()):
        if re.search(r'(?<![\w-])%s(?![\w-])' % re.escape(word), message, re.IGNORECASE):
            return what
    if isinstance(error, ImportError):
        return 'the Python module %r' % error.name
    if isinstance(error, (MemoryError, RecursionError)):
        return 'the memory or depth of calls'
    frames = [frame.f_globals for frame, _ in traceback.walk_tb(error.__traceback__)] if error else [{}]
    if isinstance(error, NameError) and (call.gaps or STAR in frames[-1]):
        return 'the name %r' % error.name
    if isinstance(error, TypeError) and 'argument' in message and _names_shim_function(message):
        return 'a form of call (%s)' % message
    if python2.HABIT.search(message) and (call.on_host or not call.since(2, 8)):
        return 'a habit of Python 2 (%s)' % python2.HABIT.search(message).group()
    return None


def _names_shim_function(message):
    return re.match(r'(_\w+|(Templar|DataLoader|ActionBase|LookupBase|AnsibleModule|Popen)\.\w+|.*<lambda>)\(', message)


def believe(call, message, error=None):
    """Ends the call as unsupported, unless the failure would really happen."""
    what = doubt(call, message, error)
    if what:
        bridge.unsupported(what)


def error_outcome(call, error):
    message = str(error)
    believe(call, message, error)
    return ['error', 'AnsibleUndefinedVariable' if isinstance(error, UndefinedError) else type(error).__name__, message]
