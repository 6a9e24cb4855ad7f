"""Spares real Ansible work that has no bearing on what it does. The tests put this folder on PYTHONPATH."""
import atexit
import gc
import marshal
import os
import sys
import zipimport
import zlib

CACHE = os.environ['TEST_BYTECODE_CACHE']


def read(path):
    with open(path, 'rb') as source:
        return source.read()


def write(path, data):
    unfinished = os.path.join(CACHE, 'unfinished-%d' % os.getpid())
    with open(unfinished, 'wb') as output:
        output.write(data)
    os.rename(unfinished, path)


def compile_once(path, source):
    """Each module comes in a new zip with the source of module_utils, and compiling that is half of its time."""
    name = '%s-%d-%x.%s' % (os.path.basename(path), len(source), zlib.crc32(source), sys.implementation.cache_tag)
    cached = os.path.join(CACHE, name)
    if not os.path.exists(cached):
        write(cached, marshal.dumps(compile_source(path, source)))
    return marshal.loads(read(cached))


def share_module_zips():
    """Each run builds a zip for every module that it uses. Those of Ansible's own modules are always the same."""
    import ansible.constants
    import ansible.release
    own = os.path.join(ansible.constants.DEFAULT_LOCAL_TMP, 'ansiballz_cache')
    shared = os.path.join(CACHE, 'ansible-' + ansible.release.__version__)
    for folder in (own, shared):
        os.makedirs(folder, exist_ok=True)
    for name in os.listdir(shared):
        os.symlink(os.path.join(shared, name), os.path.join(own, name))

    @atexit.register
    def keep():
        for name in set(os.listdir(own)) - set(os.listdir(shared)):
            source = name.rpartition('-')[0].replace('.', '/') + '.py'
            if os.path.isfile(os.path.join(os.path.dirname(ansible.__path__[0]), source)):
                write(os.path.join(shared, name), read(os.path.join(own, name)))


def before_fork():
    """Ansible forks a worker for each task on each host, and each would import the filters, with passlib, anew."""
    global prepared
    if not prepared and 'ansible.executor.process.worker' in sys.modules:
        prepared = True
        for name in ('filter.core', 'filter.mathstuff', 'test.core'):
            __import__('ansible.plugins.' + name)
        share_module_zips()


# No process lives long, and a collection in a forked worker copies every page of its parent.
gc.disable()

# Before Python 3.8 zipimport is written in C.
if sys.version_info >= (3, 8):
    compile_source, zipimport._compile_source = zipimport._compile_source, compile_once
    prepared = False
    os.register_at_fork(before=before_fork)
