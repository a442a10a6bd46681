"""Finds seeds, or picks out deals, of a given level or with given figures."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

from solver._errors import LimitError, whole_number
from solver._limits import Limits
from solver._seeds import LAST_SEED, checked_seed
from solver._text.output import listed
from solver.pyramid._advice.players import USUAL_PLAYER
from solver.pyramid._difficulty.audience import Audience
from solver.pyramid._difficulty.criteria import Asked, Criteria, Tried
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.batches import Batch, for_each_batch, one_by_one

GIVE_UP_AFTER = 200_000
# Where seeds are slow to try, it gives up sooner: once they have taken this many nodes for each that it would allow.
_WORK_A_SEED = 500
_LARGEST_BATCH, _LARGEST_BATCH_OF_GAMES = 512, 16


def _try_batch(wanted: Criteria, rules: Rules, limits: Limits, batch: Batch) -> list[tuple[Any, Tried]]:
    return list(zip(batch.items, wanted.each_tried(rules, batch.codes(), limits), strict=True))


def _fits(item: object, tried: Tried) -> bool:
    if tried.fits is None:
        # To skip it would make the answer depend on the speed of the machine.
        raise LimitError(f"a limit ended the grading of {f'seed {item}' if isinstance(item, int) else repr(item)}")
    return tried.fits


class Misses:
    """The seeds in a row that were not wanted. Its bounds count work, so it gives up at one seed on every machine."""

    def __init__(self, give_up_after: int, wanted: str) -> None:
        self._most, self._wanted = whole_number(give_up_after, "give_up_after", 1), wanted
        self._most_work = max(self._most, GIVE_UP_AFTER) * _WORK_A_SEED
        self.clear()

    def clear(self) -> None:
        self.total, self._work, self._levels = 0, 0, Counter[str]()
        self._chances: list[float] = []

    def add(self, seed: int, tried: Tried) -> None:
        self.total, self._work = self.total + 1, self._work + tried.work
        self._levels[tried.level] += 1
        if tried.win_chance is not None:
            self._chances.append(tried.win_chance)
        if self.total == self._most or self._work > self._most_work:
            found = listed([f"{count:,} {level}" for level, count in self._levels.most_common()])
            chances = (
                f", with win chances from {min(self._chances):g} to {max(self._chances):g}" if self._chances else ""
            )
            raise LimitError(
                f"gave up at seed {seed}: none of the last {self.total:,} is {self._wanted}. Found: {found}{chances}"
            )


def seeds_tried(
    wanted: Criteria,
    rules: Rules,
    start: int,
    limits: Limits,
    workers: int | None,
    executor: Executor | None,
    report: Callable[[int], object] | None,
) -> Generator[tuple[int, Tried], None, None]:
    """It raises LimitError at a seed that the limits leave open, and after the last."""
    work = partial(_try_batch, wanted, rules, limits)
    largest = _LARGEST_BATCH_OF_GAMES if wanted.plays_games else _LARGEST_BATCH
    with closing(for_each_batch(work, range(start, LAST_SEED + 1), largest, workers, executor)) as graded:
        for batch in graded:
            for seed, tried in batch:
                _fits(seed, tried)
                yield seed, tried
            if report:
                report(batch[-1][0] + 1 - start)
    raise LimitError(f"the seeds end at {LAST_SEED}")


def generate(
    rules: Rules | str,
    level: Level | str,
    count: int,
    start: int = 1,
    *,
    declines: Asked = None,
    odds: Asked = None,
    length: Asked = None,
    win_chance: Asked = None,
    player: str | Audience = USUAL_PLAYER,
    workers: int | None = None,
    executor: Executor | None = None,
    give_up_after: int = GIVE_UP_AFTER,
    progress: Callable[[int], object] | None = None,
    tried: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[int]:
    """The first `count` seeds from `start` on that have this level, or that are "winnable" at all.

    `declines`, `odds`, `length` and `win_chance` keep only the deals whose fewest declines, casual odds, shortest win
    and chance for the `player` lie in a range: one number, or the least and the most.
    A range that no deal can have raises InputError.

    The seeds do not depend on `workers` or on the `executor`. `progress` is called with each as it is found, and
    `tried` now and then with how many have been looked at. After `give_up_after` others in a row (fewer, where each is
    slow), or at a deal that the limits leave ungraded, it raises LimitError. Its `partial` is the list so far.
    """
    rules, limits = as_rules(rules), Limits(time_limit, memory_limit_mb)
    wanted = Criteria.checked(level, declines, odds, length, win_chance, player).check_under(rules)
    count, misses = whole_number(count, "count", 0), Misses(give_up_after, f"{wanted} under {rules.label}")
    found: list[int] = []
    try:
        with closing(seeds_tried(wanted, rules, checked_seed(start), limits, workers, executor, tried)) as seeds:
            while len(found) < count:
                seed, outcome = next(seeds)
                if not outcome.fits:
                    misses.add(seed, outcome)
                    continue
                misses.clear()
                found.append(seed)
                if progress:
                    progress(seed)
    except LimitError as error:
        error.partial = found
        raise
    return found


def deals_of_level(
    rules: Rules | str,
    level: Level | str,
    deals: Iterable[Deal | int],
    *,
    declines: Asked = None,
    odds: Asked = None,
    length: Asked = None,
    win_chance: Asked = None,
    player: str | Audience = USUAL_PLAYER,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Deal]:
    """Those of one's own deals that have this level, or that are "winnable" at all, in order.

    The ranges are those of `generate`. It raises LimitError on reaching a deal that the limits leave ungraded.
    """
    rules = as_rules(rules)
    wanted = Criteria.checked(level, declines, odds, length, win_chance, player).check_under(rules)
    work = partial(_try_batch, wanted, rules, Limits(time_limit, memory_limit_mb))
    graded = one_by_one(for_each_batch(work, deals, _LARGEST_BATCH, workers, executor))
    return (as_deal(deal) for deal, tried in graded if _fits(deal, tried))
