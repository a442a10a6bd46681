"""What Python itself does differently on each system."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def _try_to_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system without locks is no reason to refuse the work
        pass
    return True


@contextmanager
def lock_file(path: str) -> Iterator[bool]:
    """Whether this process now holds the lock. The system frees it if the process is killed."""
    with open(path, "ab") as file:
        try:
            # The last holder may have removed the file since it was opened here.
            held = _try_to_lock(file.fileno()) and os.path.samestat(os.fstat(file.fileno()), os.stat(path))
        except FileNotFoundError:
            held = False
        try:
            yield held
        finally:
            if sys.platform == "win32":
                file.close()  # Windows removes no open file
            if held:
                with suppress(OSError):
                    os.remove(path)
