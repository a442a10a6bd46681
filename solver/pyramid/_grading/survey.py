"""Win rates over ranges of seeds."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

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
        tally = _ext.verdict.tally(deals, setup, limits)
        winnable, unknown = tally["winnable"], tally["unknown"]
    else:
        answers = _ext.verdict.decide(deals, setup, limits)
        winnable, unknown = sum(answer.won for answer in answers), sum(bool(answer.limit) for answer in answers)
        levels = Counter(levels_of(deals, answers, setup, limits))
    scores = None if job.scores is None else Counter(scores_of(deals, setup, limits))
    return Survey(job.rules, seeds, winnable, len(seeds) - winnable - unknown, unknown, levels, scores)


def survey_each(
    all_rules: Iterable[Rules | str],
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
) -> Iterator[Survey]:
    """A `survey` under each set of rules, yielded as it is finished. They share one checkpoint."""
    spreads: dict[str, Any] = {"levels": {} if levels else None, "scores": {} if scores else None}
    plans = [Survey(as_rules(rules), checked_seeds(seeds), **spreads) for rules in all_rules]
    checkpoint = None if checkpoint is None else os.fspath(checkpoint)
    limits = Limits(time_limit, memory_limit_mb)
    threads = worker_count(workers)
    surveys = list(plans) if checkpoint is None else resume_checkpoint(checkpoint, plans)

    def save() -> float:
        if checkpoint is not None:
            save_checkpoint(checkpoint, surveys)
        return time.monotonic() + _SECONDS_BETWEEN_SAVES

    for index, plan in enumerate(plans):
        next_save = save()
        rest = chunks(plan.seeds[surveys[index].total :], _LARGEST_CHUNK)
        try:
            with closing(ordered_map(partial(_count, plan, limits), rest, threads, executor)) as parts:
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
    (done,) = survey_each(
        [rules],
        seeds,
        workers,
        executor,
        levels=levels,
        scores=scores,
        checkpoint=checkpoint,
        progress=progress,
        time_limit=time_limit,
        memory_limit_mb=memory_limit_mb,
    )
    return done
