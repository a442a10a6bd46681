"""Win rates over ranges of seeds."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from solver import _ext
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.seeds import checked_seeds
from solver.pyramid._grading.bulk import chunks, dealt, levels_of, scores_of
from solver.pyramid._grading.checkpoint import resume_checkpoint, save_checkpoint
from solver.pyramid._grading.tally import Survey, combined
from solver.pyramid._search.encoding import opening_setup

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LARGEST_CHUNK = 4096
_SECONDS_BETWEEN_SAVES = 1.0


def _count(job: Survey, limits: Limits, seeds: range) -> Survey:
    deals, setup = dealt(seeds), opening_setup(job.rules)
    levels = None
    if job.levels is None:
        winnable, unknown = _ext.verdict.tally(deals, setup, limits)
    else:
        answers = _ext.verdict.decide(deals, setup, limits)
        winnable, unknown = (sum(isinstance(answer, kind) for answer in answers) for kind in (bytes, str))
        levels = Counter(levels_of(deals, answers, setup, limits))
    scores = None if job.scores is None else Counter(scores_of(deals, setup, limits))
    return Survey(job.rules, seeds, winnable, len(seeds) - winnable - unknown, unknown, levels, scores)


def planned(rules: Rules, seeds: range, levels: bool, scores: bool) -> Survey:
    return Survey(rules, checked_seeds(seeds), levels={} if levels else None, scores={} if scores else None)


def run_surveys(
    plans: Sequence[Survey],
    workers: int | None,
    executor: "Executor | None",
    checkpoint: str | None,
    progress: Callable[[Survey], object] | None,
    time_limit: float | None,
    memory_limit_mb: float | None,
) -> Iterator[Survey]:
    """Yields each survey as it is finished. They share one checkpoint."""
    threads = worker_count(workers)
    surveys = list(plans) if checkpoint is None else resume_checkpoint(checkpoint, plans)

    def save() -> float:
        if checkpoint is not None:
            save_checkpoint(checkpoint, surveys)
        return time.monotonic() + _SECONDS_BETWEEN_SAVES

    for index, plan in enumerate(plans):
        limits = Limits(time_limit, memory_limit_mb)
        next_save = save()
        rest = chunks(plan.seeds[surveys[index].total :], _LARGEST_CHUNK)
        try:
            with closing(ordered_map(partial(_count, plan, limits), rest, threads, limits, executor)) as parts:
                for part in parts:
                    surveys[index] = combined(surveys[index], part)
                    if time.monotonic() >= next_save:
                        next_save = save()
                    if progress:
                        progress(surveys[index])
        finally:
            save()
        yield surveys[index]


def survey(
    rules: Rules | str,
    seeds: range,
    workers: int | None = None,
    executor: "Executor | None" = None,
    *,
    levels: bool = False,
    scores: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Survey], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Survey:
    """The win rate over a range of seeds, and on request the spread of `levels` and of best `scores`.

    It runs on `workers` threads, or on `executor`, in which case `workers` should say how many that has.
    With `checkpoint`, a run that was stopped goes on from that file. `progress` is called with the counts so far.
    The limits apply to each deal.
    """
    plan = planned(as_rules(rules), seeds, levels, scores)
    path = None if checkpoint is None else os.fspath(checkpoint)
    (done,) = run_surveys([plan], workers, executor, path, progress, time_limit, memory_limit_mb)
    return done
