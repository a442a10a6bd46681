"""The one way in which a file is written: saves, checkpoints, pages and pictures."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from solver._errors import InputError
from solver._system import lock_for, replace_file
from solver._text.file_kinds import FileKind
from solver._text.input import LONGEST_JSON

# The folder takes no new file, or that could not have the old one's owner, or the file is a mount point.
_CANNOT_BE_RENAMED = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY, errno.EXDEV)


def _own_descriptor(name: str) -> int | None:
    """The shell may have opened our output to append, and to open it again would empty it."""
    folder, number = os.path.split(name)
    for descriptor in [int(number)] if folder in ("/dev/fd", "/proc/self/fd") and number.isdecimal() else (1, 2):
        with suppress(OSError):
            # Windows numbers no pipe or device, so all of those look alike.
            if (own := os.fstat(descriptor)).st_ino and os.path.samestat(own, os.stat(name)):
                return descriptor
    return None


def _real_path(name: str) -> str:
    """Only for a name that the system would open: `realpath` alone also takes "notes.txt/" and "nosuch/../notes"."""
    path = os.path.realpath(name)
    try:
        os.stat(name)
    except FileNotFoundError as error:
        if os.path.exists(path) or not os.path.isdir(os.path.dirname(name) or "."):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist") from error
    return path


def _write_beside_and_rename(path: str, data: bytes) -> None:
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                old, new = os.stat(path), os.stat(draft)
                if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
                    shutil.chown(draft, old.st_uid, old.st_gid)
                shutil.copystat(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def _write_in_place(descriptor: int, data: bytes) -> None:
    """The file grows first, so that a full disk is found before any old byte is changed."""
    size = os.fstat(descriptor).st_size

    def write_from(start: int) -> None:
        with open(descriptor, "r+b", closefd=False) as file:
            file.seek(start)
            file.write(data[start:])

    try:
        write_from(size)
    except OSError:
        os.ftruncate(descriptor, size)
        raise
    write_from(0)
    os.ftruncate(descriptor, len(data))


class OutputFile:
    """A file to write, which may replace only an empty one or one of the same `kind`. It raises InputError otherwise.

    The `name` is resolved to its `path` once, so that the file which is checked is the one which is written.
    """

    def __init__(self, name: str, kind: FileKind, what: str = "file") -> None:
        self.name, self._kind, self._what = name, kind, what
        self._locked: IO[bytes] | None = None
        with self._reporting_errors():
            self.path, self._descriptor = _real_path(name), _own_descriptor(name)
        self.content()

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write the {self._what} {self.name}: {error.strerror}") from error

    @contextmanager
    def _opened(self, mode: str) -> Iterator[IO[bytes]]:
        """On SMB, a locked file can be used only through the descriptor that holds the lock."""
        if self._locked and os.path.samestat(os.fstat(self._locked.fileno()), os.stat(self.path)):
            self._locked.seek(0)
            yield self._locked
        else:
            with open(self.path, mode, buffering=0) as file:
                yield file

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Whether this process alone may now write the file."""
        with ExitStack() as stack:
            with self._reporting_errors():
                is_held, self._locked = stack.enter_context(lock_for(self.path))
            try:
                yield is_held
            finally:
                self._locked = None

    def content(self) -> bytes:
        """What a write would replace."""
        if self._descriptor is not None or not os.path.isfile(self.path):
            return b""
        with self._reporting_errors(), self._opened("rb") as file:
            content = file.read(LONGEST_JSON)
        if content and not self._kind.is_ours(content):
            raise InputError(f"{self.name} is there already, and is not {self._kind.name}: choose another name")
        return content

    def _replace(self, data: bytes) -> None:
        # A rename would cut a hard link, and would replace a file that is read-only.
        if os.stat(self.path).st_nlink == 1 and os.access(self.path, os.W_OK):
            try:
                return _write_beside_and_rename(self.path, data)
            except OSError as error:
                if error.errno not in _CANNOT_BE_RENAMED:
                    raise
        with self._opened("r+b") as file:
            return _write_in_place(file.fileno(), data)

    def write(self, text: str) -> None:
        """A full disk leaves the old file whole. So does a kill, unless the file has to be written in place."""
        data = text.encode(errors="replace")
        self.content()
        with self._reporting_errors():
            if self._descriptor is not None:
                sys.stdout.flush()
                with open(self._descriptor, "wb", closefd=False) as file:
                    file.write(data)
            elif not os.path.exists(self.path):
                _write_beside_and_rename(self.path, data)
            elif os.path.isfile(self.path):
                self._replace(data)
            else:
                with open(self.path, "wb") as file:
                    file.write(data)
