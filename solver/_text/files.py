"""The one way in which a file is written: saves, checkpoints, pages and pictures."""

import os
import stat
from contextlib import suppress

from solver._errors import InputError
from solver._system import replace_file


def _write_beside_and_rename(path: str, data: bytes) -> None:
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def write_file(path: str, text: str, what: str = "file") -> None:
    """A full disk or a kill at any moment leaves the old file or the new one, whole."""
    data = text.encode(errors="replace")
    try:
        if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
            # A pipe or a device has nothing to lose, and a file that is read-only must refuse.
            with open(path, "wb") as file:
                file.write(data)
        else:
            _write_beside_and_rename(os.path.realpath(path), data)
    except OSError as error:
        raise InputError(f"cannot write the {what} {path}: {error.strerror}") from error
