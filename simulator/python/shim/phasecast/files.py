"""
Python's file functions, answered by the simulator. A module sees its host's virtual files. A plugin sees what it may
read of the control host, and what it writes lasts until its call ends.
"""
import builtins
import errno
import io
import os
import posixpath
import shutil
import stat
import tempfile

from phasecast import bridge, wire

_FOLDER = object()


def absolute(path):
    path = os.fsdecode(path)
    # The tree's own paths start with a drive letter on Windows.
    if not (path.startswith('/') or path[1:3] == ':/'):
        path = posixpath.join(os.getcwd(), path)
    return posixpath.normpath(path)


def _fail(code, path):
    # Emscripten numbers errors differently from Linux, and its texts differ too.
    texts = {errno.ENOENT: 'No such file or directory', errno.EEXIST: 'File exists', errno.EISDIR: 'Is a directory'}
    raise OSError(code, texts[code], os.fsdecode(path))


def kind(path):
    if not path:
        return None
    path, scratch = absolute(path), bridge.current().scratch
    if path in scratch:
        return None if scratch[path] is None else 'directory' if scratch[path] is _FOLDER else 'file'
    return wire.ask_known('kind', path)


def _require(path):
    return kind(path) or _fail(errno.ENOENT, path)


def read(path):
    if _require(path) == 'directory':
        _fail(errno.EISDIR, path)
    path, scratch = absolute(path), bridge.current().scratch
    return scratch[path] if path in scratch else wire.ask_known('read', path)


def _store(path, content):
    call, path = bridge.current(), absolute(path)
    if not call.on_host:
        call.scratch[path] = content
    elif content is None or content is _FOLDER:
        wire.ask('remove' if content is None else 'make_folder', path)
    else:
        # Not through `ask`, which would make all of the file unknown for one unknown value in it.
        bridge.exchange(wire.dumps(['write', path, content]))


class _File(io.BytesIO):
    def __init__(self, path, content, writes):
        super().__init__(content.encode('utf-8', 'surrogateescape'))
        self.name = path
        self.call = bridge.current() if writes else None
        self.stored = None

    def fileno(self):
        return 3

    def flush(self):
        if self.call and self.call is bridge.current() and not self.call.halted and self.stored != self.getvalue():
            self.stored = self.getvalue()
            _store(self.name, self.stored.decode('utf-8', 'replace'))

    def close(self):
        if not self.closed:
            self.flush()
        super().close()


def _open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, **_):
    if isinstance(file, int):
        file = bridge.current().scratch[file]
    writes = bool(set(mode) & set('wax+'))
    if writes and bridge.current().on_host and not kind(posixpath.dirname(absolute(file))):
        _fail(errno.ENOENT, file)
    fresh = 'w' in mode or 'x' in mode or ('a' in mode and not kind(file))
    stream = _File(file, '' if fresh else read(file), writes)
    stream.seek(0, io.SEEK_END if 'a' in mode else io.SEEK_SET)
    return stream if 'b' in mode else io.TextIOWrapper(stream, encoding or 'utf-8', errors, newline)


def _stat(path, **_):
    mode = stat.S_IFDIR | 0o755 if _require(path) == 'directory' else stat.S_IFREG | 0o644
    return _Status(path, mode)


class _Status(bridge.Incomplete):
    st_uid = st_gid = st_ino = st_dev = st_mtime = st_atime = st_ctime = 0

    def __init__(self, path, mode):
        self.path = path
        self.st_mode = mode

    @property
    def st_size(self):
        return len(read(self.path).encode())


def _listdir(path='.'):
    _require(path)
    return wire.ask_known('list', absolute(path))


def _walk(top, topdown=True, onerror=None, followlinks=False):
    if kind(top) != 'directory':
        return
    names = _listdir(top)
    folders = [name for name in names if kind(posixpath.join(top, name)) == 'directory']
    row = top, folders, [name for name in names if name not in folders]
    if topdown:
        yield row
    for name in folders:
        yield from _walk(posixpath.join(top, name), topdown)
    if not topdown:
        yield row


def _makedirs(path, mode=0o777, exist_ok=False):
    if bridge.current().on_host and kind(path) and not exist_ok:
        _fail(errno.EEXIST, path)
    _store(path, _FOLDER)


def _remove(path, ignore_errors=False, **_):
    if ignore_errors or _require(path):
        _store(path, None)


def _copy(source, target, **_):
    if kind(target) == 'directory':
        target = posixpath.join(target, posixpath.basename(source))
    _store(target, read(source))
    return target


def move(source, target, **_):
    _copy(source, target)
    _store(source, None)


def _temporary(content, suffix=None, prefix=None, dir=None, **_):
    scratch = bridge.current().scratch
    descriptor = 100 + len(scratch)
    scratch[descriptor] = path = '%s/%s%d%s' % (dir or '/tmp', prefix or 'tmp', descriptor, suffix or '')
    _store(path, content)
    return descriptor, path


def _nothing(*_, **__):
    return None


def _refused(name):
    return lambda *_, **__: bridge.unsupported('os.%s' % name)


def install():
    builtins.open = io.open = os.fdopen = _open
    os.stat = os.lstat = _stat
    os.listdir, os.walk = _listdir, _walk
    os.makedirs = os.mkdir = _makedirs
    os.remove = os.unlink = os.rmdir = shutil.rmtree = _remove
    os.rename = os.replace = shutil.move = move
    shutil.copy = shutil.copy2 = shutil.copyfile = _copy
    os.access = lambda path, mode, **_: bool(kind(path))
    os.getcwd = lambda: '/root' if bridge.current().on_host else wire.ask_known('working_folder')
    os.chmod = os.chown = os.utime = os.fsync = os.close = shutil.copymode = shutil.copystat = _nothing
    for name in ('open', 'scandir', 'symlink', 'link', 'readlink', 'chdir', 'statvfs', 'write'):
        setattr(os, name, _refused(name))
    tempfile.tempdir = '/tmp'
    tempfile.mkstemp = lambda *args, **options: _temporary('', *args, **options)
    tempfile.mkdtemp = lambda *args, **options: _temporary(_FOLDER, *args, **options)[1]
    tempfile.NamedTemporaryFile = lambda mode='w+b', **options: _open(_temporary('', **options)[1], mode)
