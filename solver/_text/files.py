"""The one way in which a file is written: saves, checkpoints, pages and pictures."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solver._errors import InputError
from solver._system import replace_file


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
    """It raises PermissionError if the folder takes no new file, or if that could not have the old one's owner."""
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


def _write_in_place(path: str, data: bytes) -> None:
    """The file grows first, so that a full disk is found before any old byte is changed."""
    size = os.path.getsize(path)
    try:
        with open(path, "ab") as file:
            file.write(data[size:])
    except OSError:
        os.truncate(path, size)
        raise
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()


class OutputFile:
    """A `name` that is resolved to its `path` once, so that the file which is checked is the one which is written."""

    def __init__(self, name: str, what: str = "file") -> None:
        self.name, self._what = name, what
        with self.reporting_errors():
            self.path, self._descriptor = _real_path(name), _own_descriptor(name)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write the {self._what} {self.name}: {error.strerror}") from error

    @property
    def has_content_to_lose(self) -> bool:
        return self._descriptor is None and os.path.isfile(self.path) and os.path.getsize(self.path) > 0

    def is_the_same_as(self, name: str) -> bool:
        try:
            return os.path.samefile(name, self.path)
        except OSError:
            return os.path.realpath(name) == self.path

    def write(self, text: str) -> None:
        """A full disk leaves the old file whole. So does a kill, unless the file has to be written in place."""
        data, path = text.encode(errors="replace"), self.path
        with self.reporting_errors():
            if self._descriptor is not None:
                sys.stdout.flush()
                with open(self._descriptor, "wb", closefd=False) as file:
                    file.write(data)
            elif not os.path.exists(path):
                _write_beside_and_rename(path, data)
            elif not os.path.isfile(path):
                with open(path, "wb") as file:
                    file.write(data)
            # A rename would cut a hard link, and would replace a file that is read-only.
            elif os.stat(path).st_nlink > 1 or not os.access(path, os.W_OK):
                _write_in_place(path, data)
            else:
                try:
                    _write_beside_and_rename(path, data)
                except PermissionError:
                    _write_in_place(path, data)
