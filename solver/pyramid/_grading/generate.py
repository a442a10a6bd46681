"""Finds seeds, or picks out deals, of a given level."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from solver._compat import public
from solver._errors import LimitError, ParseError, whole_number
from solver._limits import Limits
from solver._parallel import map_in_batches, ordered_map, worker_count
from solver.pyramid._game.deal import Deal, as_deal_or_seed
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._game.seeds import LAST_SEED, checked_seed
from solver.pyramid._grading.bulk import chunks, dealt, levels_of
from solver.pyramid._search.native import opening_search

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Item = TypeVar("_Item")
WINNABLE = "winnable"
GIVE_UP_AFTER = 200_000
_LARGEST_CHUNK = 512


def _grade_seeds(rules: Rules, limits: Limits, exactly: bool, chunk: range) -> list[tuple[int, Level]]:
    return list(zip(chunk, _levels(rules, limits, exactly, dealt(chunk)), strict=True))


def _grade_deals(rules: Rules, limits: Limits, exactly: bool, batch: list[Deal]) -> list[tuple[Deal, Level]]:
    return list(zip(batch, _levels(rules, limits, exactly, b"".join([deal._ranks for deal in batch])), strict=True))


def _levels(rules: Rules, limits: Limits, exactly: bool, deals: bytes) -> Iterable[Level]:
    """Unless they are wanted `exactly`, one level stands for all the winnable ones."""
    search = opening_search(rules)
    answers = search.decide(deals, limits)
    if exactly:
        return levels_of(deals, answers, search, limits)
    return [Level.EASY if answer.won else Level.UNKNOWN if answer.limit else Level.UNWINNABLE for answer in answers]


def _matching(graded: Iterable[tuple[_Item, Level]], wanted: Level, give_up_after: float, what: str) -> Iterator[_Item]:
    misses, unknown = 0, Level.UNKNOWN
    for item, level in graded:
        if level is wanted:
            misses = 0
            yield item
        elif level is unknown:
            # To skip it would make the answer depend on the speed of the machine.
            raise LimitError(f"a limit ended the grading of {f'seed {item}' if isinstance(item, int) else repr(item)}")
        elif (misses := misses + 1) == give_up_after:
            raise LimitError(f"gave up at seed {item}: none of the last {misses:,} is {what}")


def _wanted(level: Level | str) -> tuple[Level, bool]:
    """The level to look for, and whether it must be told from the other winnable ones."""
    if str(level).strip().lower() == WINNABLE:
        return Level.EASY, False
    try:
        wanted = Level.parse(level)
    except ParseError as error:
        raise ParseError(f"{error}; or ask for any {WINNABLE} deal") from None
    return wanted, wanted is not Level.UNWINNABLE


@public
def generate(
    rules: Rules | str,
    level: Level | str,
    count: int,
    start: int = 1,
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    give_up_after: int = GIVE_UP_AFTER,
    progress: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[int]:
    """The first `count` seeds from `start` on that have this level, or that are "winnable" at all.

    They do not depend on `workers` or on the `executor`. `progress` is called with each seed as it is found. After
    `give_up_after` seeds in a row of other levels, or at a deal that the limits leave ungraded, it raises LimitError,
    whose `partial` is the list so far.
    """
    chosen, (wanted, exactly) = as_rules(rules), _wanted(level)
    work = partial(_grade_seeds, chosen, Limits(time_limit, memory_limit_mb), exactly)
    seeds, count = range(checked_seed(start), LAST_SEED + 1), whole_number(count, "count", 0)
    patience = whole_number(give_up_after, "give_up_after", 1)
    found: list[int] = []
    try:
        with closing(ordered_map(work, chunks(seeds, _LARGEST_CHUNK), worker_count(workers), executor)) as graded:
            matching = _matching(chain.from_iterable(graded), wanted, patience, f"{level} under {chosen}")
            while len(found) < count:
                if (seed := next(matching, None)) is None:
                    raise LimitError(f"the seeds end at {LAST_SEED}")
                found.append(seed)
                if progress:
                    progress(seed)
    except LimitError as error:
        error.partial = found
        raise
    return found


@public
def deals_of_level(
    rules: Rules | str,
    level: Level | str,
    deals: Iterable[Deal | int],
    *,
    workers: int | None = None,
    executor: "Executor | None" = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Deal]:
    """Those of one's own deals that have this level, or that are "winnable" at all, in order.

    It raises LimitError on reaching a deal that the limits leave ungraded.
    """
    wanted, exactly = _wanted(level)
    work = partial(_grade_deals, as_rules(rules), Limits(time_limit, memory_limit_mb), exactly)
    graded = map_in_batches(work, map(as_deal_or_seed, deals), _LARGEST_CHUNK, worker_count(workers), executor)
    return _matching(graded, wanted, math.inf, "")
