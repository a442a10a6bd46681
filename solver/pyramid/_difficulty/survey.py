"""Win rates over ranges of seeds."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

from solver._errors import InputError
from solver._limits import Limits
from solver._parallel import ordered_map
from solver._seeds import checked_seeds, count_of
from solver._text.output import quoted
from solver.pyramid._advice.playthrough import Bot
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.chances import Who, checked_player, name_of
from solver.pyramid._difficulty.checkpoint import checkpoint_at
from solver.pyramid._difficulty.columns import (
    LEVELS,
    columns_of,
    deals_at_once,
    threads_for,
)
from solver.pyramid._difficulty.counts import Part, Survey, all_unknown, combined
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.batches import Batch, for_each_batch, parts_of


def _counts(plan: Survey, rows: Counter[tuple[int, int, int, float]]) -> Survey:
    verdicts, levels, scores, chances = Counter[int](), Counter[Level](), Counter[int | None](), Counter[float | None]()
    for (won, level, score, chance), number in rows.items():
        verdicts[won] += number
        levels[LEVELS[level]] += number
        scores[None if score < 0 else score] += number
        chances[None if chance < 0 else chance] += number
    spreads: dict[str, Any] = {"levels": levels, "scores": scores, "chances": chances}
    asked = {name: spread for name, spread in spreads.items() if getattr(plan, name) is not None}
    return replace(plan, winnable=verdicts[1], unwinnable=verdicts[0], unknown=verdicts[-1], **asked)


def _count(plan: Survey, player: Who | None, limits: Limits, places: range) -> Part:
    return _count_batch(plan, player, limits, Batch(plan.seeds[places.start : places.stop]), places.start)


def _count_own(plans: list[Survey], player: Who | None, limits: Limits, batch: Batch) -> list[Survey]:
    parts = (_count_batch(plan, player, limits, batch, 0) for plan in plans)
    return [combined(part.settled, part.doubtful) for part in parts]


def _count_batch(plan: Survey, player: Who | None, limits: Limits, batch: Batch, start: int) -> Part:
    asked = {"winnable": True, "level": plan.levels, "cards_left": plan.scores, "win_chance": plan.chances}
    fields = [name for name, spread in asked.items() if spread is not None]
    columns = columns_of(plan.rules, fields, player, limits, batch)
    places, wins = range(start, start + len(columns["winnable"])), columns["winnable"].count(1)
    if len(fields) == 1 and -1 not in columns["winnable"]:
        return Part(places, Survey(plan.rules, plan.seeds, wins, len(places) - wins), all_unknown(plan, 0), [])
    chances = [-1 if math.isnan(chance) else chance for chance in columns.pop("win_chance", ())]
    counted = (columns.get(name) or [0] * len(places) for name in ("winnable", "level", "cards_left"))
    rows = list(zip(*counted, chances or [0] * len(places), strict=True))
    in_doubt = {row for row in set(rows) if -1 in row or LEVELS[row[1]] is Level.UNKNOWN}
    doubts = list(map(in_doubt.__contains__, rows))
    doubtful = Counter(compress(rows, doubts))
    return Part(
        places, _counts(plan, Counter(rows) - doubtful), _counts(plan, doubtful), list(compress(places, doubts))
    )


def survey_each(
    all_rules: Iterable[Rules | str],
    seeds: Iterable[Deal | int],
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    levels: bool = False,
    scores: bool = False,
    player: str | Audience | Bot | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Survey], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Survey]:
    """A `survey` under each set of rules, yielded as it is finished. They share one checkpoint."""
    spreads: dict[str, Any] = {"levels": {} if levels else None, "scores": {} if scores else None}
    chosen = list(map(as_rules, all_rules))
    if player is not None:
        for rules in chosen:
            player = checked_player(player, rules)
        spreads |= {"player": name_of(player), "chances": {}}
    plans = [
        Survey(rules, checked_seeds(seeds) if isinstance(seeds, range) else range(0), **spreads) for rules in chosen
    ]
    checkpoint = None if checkpoint is None else os.fspath(checkpoint)
    if checkpoint is not None and callable(player):
        raise InputError("a checkpoint cannot tell whether a function has changed between runs, so it cannot serve one")
    limits = Limits(time_limit, memory_limit_mb)
    threads, largest = threads_for(player, workers), deals_at_once(player)
    if not isinstance(seeds, range):
        if checkpoint is not None or not isinstance(seeds, Iterable):
            what = "checkpoint" if checkpoint else "survey"
            raise InputError(f"a {what} needs a range of seeds, not {quoted(seeds)}")
        totals = [combined(plan, plan) for plan in plans]
        own = for_each_batch(partial(_count_own, plans, player, limits), seeds, largest, threads, executor)
        with closing(own):
            for counts in own:
                totals = list(map(combined, totals, counts))
                if progress:
                    for total in totals:
                        progress(total)
        yield from totals
        return
    with checkpoint_at(checkpoint, plans) as saver:
        states = saver.states
        for index, plan in enumerate(plans):
            saver.save()
            work = (part for run in states[index].work(count_of(seeds)) for part in parts_of(run, largest))
            try:
                with closing(ordered_map(partial(_count, plan, player, limits), work, threads, executor)) as parts:
                    for part in parts:
                        states[index] = states[index].after(part)
                        saver.save(if_due=True)
                        if progress:
                            progress(states[index].counts())
            finally:
                saver.save()
            yield states[index].counts()


def survey(
    rules: Rules | str,
    seeds: Iterable[Deal | int],
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    levels: bool = False,
    scores: bool = False,
    player: str | Audience | Bot | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Survey], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Survey:
    """The win rate over seeds or one's own deals, with on request the spread of `levels` and best `scores`.

    With a `player`, it also has that player's mean `win_chance`. A function, as in `play_unseen`, plays each
    winnable deal once, and by default on one thread.

    It runs on `workers` threads, or on `executor`, in which case `workers` should say how many that has.
    With `checkpoint` and a range, a run that was stopped goes on from that file, and first tries its undecided deals
    again. `progress` is called with the counts so far. The limits apply to each deal.
    """
    (done,) = survey_each(
        [rules],
        seeds,
        workers,
        executor,
        levels=levels,
        scores=scores,
        player=player,
        checkpoint=checkpoint,
        progress=progress,
        time_limit=time_limit,
        memory_limit_mb=memory_limit_mb,
    )
    return done
