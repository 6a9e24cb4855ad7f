"""What the simulator calls. Importing this sets Python up, and the memory snapshot is taken after that."""
import importlib
import json
import sys
import warnings

from phasecast import actions, bridge, files, library, plugins, system, tasks, wire
from phasecast.compat import libraries, python2, six, versions, yaml
from phasecast.surface import imports

# Pyodide ships the standard library as source, which is slow to compile, so what plugins use goes in the snapshot.
_PRELOADED = ('ast atexit binascii calendar codecs csv decimal difflib encodings.ascii encodings.idna '
              'encodings.latin_1 fnmatch glob ipaddress logging math numbers operator pathlib pprint string struct '
              'textwrap typing uuid _strptime')
# Each of these leads from Python to JavaScript or to raw memory.
_BARRED = ('js', 'pyodide_js', 'pyodide', '_pyodide', '_pyodide_core', 'ctypes', '_ctypes')

_HANDLERS = {
    'names': plugins.names,
    'apply': plugins.apply,
    'lookup': plugins.lookup,
    'check_arguments': tasks.check_arguments,
    'run_module': tasks.run,
}


def handle(job, subject, version, request):
    """Gives the outcome as JSON: ["ok", value], ["error", type, message], ["unknown", why], ["unsupported", what]."""
    with bridge.Call(subject, version, on_host=job in ('check_arguments', 'run_module')) as call:
        imports.use_version(version)
        try:
            # An action may be run more than once, each time on fresh values.
            outcome = actions.run(call, request) if job == 'action' else _HANDLERS[job](call, *wire.loads(request))
        except BaseException as error:
            outcome = ['unsupported', '%s, which ended with %s' % (subject, type(error).__name__ + ': ' + str(error))]
        return json.dumps(call.halted or outcome)


def forget():
    library.forget()
    tasks.forget()


compile_source = library.compile_source


def connect(host):
    """Cuts Python off. It comes after the snapshot, since Pyodide uses the real `os` as it starts from one."""
    bridge.connect(host)
    system.install()
    files.install()
    for name in list(sys.modules):
        if name.partition('.')[0] in _BARRED:
            del sys.modules[name]
    sys.modules.update(dict.fromkeys(_BARRED))


def _install():
    for name in _PRELOADED.split():
        importlib.import_module(name)
    warnings.simplefilter('ignore')
    sys.dont_write_bytecode = True
    sys.meta_path[:] = [finder for finder in sys.meta_path if 'pyodide' not in type(finder).__module__]
    sys.meta_path.append(library.TreeFinder())
    for part in (python2, six, versions, yaml, libraries, imports):
        part.install()


_install()
