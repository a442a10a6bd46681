"""What Python itself does differently on each system."""

from __future__ import annotations

import errno
import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

_Result = TypeVar("_Result")
_TRIES_TO_REPLACE, _SECONDS_BETWEEN_TRIES = 40, 0.05


_LOCKED_FILES: set[IO[bytes]] = set()


def _close_locked_files() -> None:
    """A forked worker shares its parent's locks, and would keep them after the parent is killed."""
    while _LOCKED_FILES:
        _LOCKED_FILES.pop().close()


if sys.platform != "win32" and sys.platform != "emscripten":
    os.register_at_fork(after_in_child=_close_locked_files)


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
def _lock(path: str, is_temporary: bool) -> Iterator[IO[bytes] | None]:
    with open(path, "ab" if is_temporary else "r+b", buffering=0) as file:
        _LOCKED_FILES.add(file)
        try:
            # The last holder may have removed the file since it was opened here.
            held = _try_to_lock(file.fileno()) and os.path.samestat(os.fstat(file.fileno()), os.stat(path))
        except FileNotFoundError:
            held = False
        try:
            yield file if held else None
        finally:
            _LOCKED_FILES.discard(file)
            if sys.platform == "win32":
                file.close()  # Windows removes no open file
            if held and is_temporary:
                with suppress(OSError):
                    os.remove(path)


@contextmanager
def lock_for(path: str) -> Iterator[tuple[bool, IO[bytes] | None]]:
    """Whether this process alone may now write the file; and the file, if it holds a lock. A kill frees the locks.

    A rename would leave a lock on the file itself behind, so there is one beside it. That one misses a hard link, and
    cannot be made in a read-only folder, so the file is locked too, where the system lets us go on writing to it.
    """
    with ExitStack() as stack:
        is_held, file = True, None
        if os.path.isfile(path) and sys.platform != "win32":
            file = stack.enter_context(_lock(path, False))
            is_held = file is not None
        if is_held and (file is None or os.access(os.path.dirname(path), os.W_OK)):
            is_held = stack.enter_context(_lock(f"{path}.lock", True)) is not None
        yield is_held, file


def replace_file(draft: str, path: str) -> None:
    """Windows refuses while another program has either open, as a virus scanner does for a moment."""
    if sys.platform == "win32":
        for _ in range(_TRIES_TO_REPLACE):
            with suppress(PermissionError):
                return os.replace(draft, path)
            time.sleep(_SECONDS_BETWEEN_TRIES)
    return os.replace(draft, path)


def result_of(future: Future[_Result]) -> _Result:
    """On Windows, Ctrl-C is not heard during a wait, so the wait is made in short parts."""
    while sys.platform == "win32" and not future.done():
        with suppress(TimeoutError):
            return future.result(_SECONDS_BETWEEN_TRIES)
    return future.result()


class WaitingInput:
    """A file to read, which calls `before_waiting` each time, and hears Ctrl-C at any moment of the wait.

    Python itself does not hear a Ctrl-C that comes just before a read until the read ends.
    """

    def __init__(self, file: Any, before_waiting: Callable[[], object] = lambda: None) -> None:
        self._file, self._before_waiting = file, before_waiting

    def read(self, size: int) -> Any:
        self._before_waiting()
        # Only a POSIX descriptor can be waited on.
        with suppress(OSError, ValueError):
            while sys.platform != "win32" and not select.select([self._file], [], [], _SECONDS_BETWEEN_TRIES)[0]:
                pass
        return self._file.read1(size)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def obeys_colour_codes(descriptor: int) -> bool:
    """For a terminal. A Windows console has to be asked to, and an old one cannot."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, processes_codes = ctypes.windll.kernel32, 4
        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(console, mode.value | processes_codes))
    return True


def resident_bytes() -> int:
    """The memory that this process uses now, not at its peak. It is 0 where the system does not say."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: its size and a count, then the peak and the present working set.
        counters, this_process = (ctypes.c_size_t * 9)(), ctypes.c_void_p(-1)
        counters[0] = ctypes.sizeof(counters)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return int(counters[2])
    if sys.platform == "darwin":
        import ctypes

        # proc_taskinfo: the virtual size, then the resident size.
        task, task_info = (ctypes.c_uint64 * 12)(), 4
        ctypes.CDLL(None).proc_pidinfo(os.getpid(), task_info, ctypes.c_uint64(0), task, ctypes.sizeof(task))
        return int(task[1])
    try:
        with open("/proc/self/statm", encoding="ascii") as file:
            return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
