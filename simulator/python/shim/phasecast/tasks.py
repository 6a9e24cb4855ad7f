"""Runs the tree's modules: whole, or only as far as their check of arguments."""
import contextlib
import io
import json
import traceback

from phasecast import bridge, library, unknown, wire
from phasecast.outcomes import believe
from phasecast.surface.bases import Task
from phasecast.surface.basic import AnsibleModule, Declared, Finished
from phasecast.surface.helpers import jsonify

_declarations = {}


def forget():
    _declarations.clear()


def _execute(path):
    exec(library.code_of(path), {'__name__': '__main__', '__file__': path})


def _declaration(path):
    """Found once for each file. None where the module ends before it declares its arguments."""
    key = path, bridge.current().version
    if key not in _declarations:
        _declarations[key] = None
        try:
            _execute(path)
        except Declared as declared:
            _declarations[key] = declared
        except (Exception, SystemExit):
            pass
    return _declarations[key]


def _as_json(value):
    """Arguments and results cross as JSON in a real run, so tuples become lists and keys become text."""
    return json.loads(jsonify(value))


def check_arguments(call, path, name, args):
    declared = _declaration(path)
    if declared:
        call.task = Task(name, args, False)
        try:
            AnsibleModule(declared.spec, **declared.rules)
        except Finished as finished:
            return ['ok', wire.pack(finished.result)]
    return ['ok', None]


def _printed_result(output):
    """A module need not use AnsibleModule: it may just print JSON."""
    try:
        return dict(json.loads(output))
    except (ValueError, TypeError):
        bridge.unsupported('a way to run a module that gives no result')


def _crash(error):
    return {'failed': True, 'rc': 1, 'msg': 'MODULE FAILURE\nSee stdout/stderr for the exact error',
            'module_stdout': '', 'module_stderr': ''.join(traceback.format_exception_only(error))}


def run(call, path, name, args, check_mode):
    # JSON would turn an unknown value into plain text.
    call.task = Task(name, args if call.met else _as_json(args), check_mode)
    result = error = None
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            _execute(path)
        except Finished as finished:
            result = finished.result
        except SystemExit:
            pass
        except Exception as raised:
            result, error = _crash(raised), raised
    if result is None:
        result = _printed_result(output.getvalue())
    if result.get('failed'):
        message = str(error or result.get('msg'))
        reason = unknown.reason_in(message) or (error and call.met and call.met[0])
        if reason:
            return ['unknown', reason]
        believe(call, message, error)
    return ['ok', wire.pack(_as_json(result))]
