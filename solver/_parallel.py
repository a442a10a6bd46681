"""Work on threads or any executor: an ordered, streaming map, and steps that several threads take together."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from solver._errors import LimitError, whole_number
from solver._limits import CANCELLED
from solver._system import result_of

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_Task = TypeVar("_Task")
_Done = TypeVar("_Done")
# Enough to keep the workers busy while the oldest task turns out to be a slow one.
_TASKS_AHEAD_PER_WORKER = 8


def worker_count(workers: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = cores if workers is None else whole_number(workers, "workers", 1)
    # Python in a browser has no threads.
    return 1 if sys.platform == "emscripten" else count


def _run(cancelled: bytearray, work: Callable[[_Task], _Done], task: _Task) -> _Done:
    token = CANCELLED.set(cancelled)
    try:
        return work(task)
    finally:
        CANCELLED.reset(token)


def _thread_pool(workers: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor  # it would add 10 ms to the answer for one seed

    return ThreadPoolExecutor(workers)


def _submit(pool: Executor, work: Callable[..., _Done], *arguments: object) -> Future[_Done]:
    try:
        return pool.submit(work, *arguments)
    except RuntimeError as error:
        raise LimitError(f"the work could not be handed to a worker ({error}): ask for fewer workers") from None


def ordered_map(
    work: Callable[[_Task], _Done], tasks: Iterable[_Task], workers: int, executor: Executor | None = None
) -> Generator[_Done, None, None]:
    """The searches that `work` makes are cancelled as soon as the caller stops listening."""
    if workers == 1 and executor is None:
        yield from map(work, tasks)
        return
    pool = executor or _thread_pool(workers)
    pending: deque[Future[_Done]] = deque()
    tasks = iter(tasks)
    failure, cancelled = None, bytearray(1)
    try:
        while True:
            try:
                task = next(tasks)
            except StopIteration:
                break
            except Exception as error:  # the tasks before it still deserve their answers
                failure = error
                break
            pending.append(_submit(pool, _run, cancelled, work, task))
            while pending and (pending[0].done() or len(pending) >= workers * _TASKS_AHEAD_PER_WORKER):
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
        if failure:
            raise failure
    finally:
        cancelled[0] = 1
        if executor is None:
            pool.shutdown(cancel_futures=True)
        # Dask's futures say that they are pending while they run, and log an error if they end after a cancel.
        elif not type(pool).__module__.startswith("distributed"):
            for future in pending:
                future.cancel()


@contextmanager
def team(workers: int) -> Iterator[Callable[[Callable[[int, int], None], int], None]]:
    """Gives a function that calls `work(worker, step)` for each worker at once, and waits for them all.

    Worker 0 is the caller's own thread, which hears Ctrl-C.
    """
    with _thread_pool(workers) as pool:

        def on_each_worker(work: Callable[[int, int], None], step: int) -> None:
            others = [_submit(pool, work, worker, step) for worker in range(1, workers)]
            work(0, step)
            for other in others:
                result_of(other)

        yield on_each_worker
