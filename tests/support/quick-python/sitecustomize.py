"""Spares real Ansible work that has no bearing on what it does. The tests put this folder on PYTHONPATH."""
import gc
import marshal
import os
import sys
import zipimport
import zlib

# No process lives long, and a collection in a forked worker copies every page of its parent.
gc.disable()


def compile_once(path, source):
    """Each module comes in a new zip with the source of module_utils, and compiling that is half of its time."""
    name = '%s-%d-%x.%s' % (os.path.basename(path), len(source), zlib.crc32(source), sys.implementation.cache_tag)
    cached = os.path.join(os.environ['TEST_BYTECODE_CACHE'], name)
    if not os.path.exists(cached):
        unfinished = '%s.%d' % (cached, os.getpid())
        with open(unfinished, 'wb') as output:
            marshal.dump(compile_source(path, source), output)
        os.rename(unfinished, cached)
    with open(cached, 'rb') as stored:
        return marshal.loads(stored.read())


def import_filters():
    """Ansible forks a worker for each task on each host, and each would import these, with passlib, for itself."""
    if 'ansible.executor.process.worker' in sys.modules:
        for name in ('filter.core', 'filter.mathstuff', 'test.core'):
            __import__('ansible.plugins.' + name)


if hasattr(os, 'register_at_fork'):
    os.register_at_fork(before=import_filters)

# Before Python 3.8 zipimport is written in C.
compile_source = getattr(zipimport, '_compile_source', None)
zipimport._compile_source = compile_once
