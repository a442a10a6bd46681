"""Finds seeds, or picks out deals, of a given level or with given figures."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from solver._compat import public
from solver._errors import LimitError, whole_number
from solver._limits import Limits
from solver._parallel import map_in_batches, ordered_map, worker_count
from solver._seeds import LAST_SEED, UNSHUFFLED, checked_seed
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.deal_lists import as_deal_or_seed, items_of
from solver.pyramid._game.level import Level
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._grading.columns import chunks, dealt
from solver.pyramid._grading.wanted import Asked, Wanted

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Item = TypeVar("_Item")
GIVE_UP_AFTER = 200_000
_LARGEST_CHUNK = 512


def _try_seeds(wanted: Wanted, rules: Rules, limits: Limits, chunk: range) -> list[tuple[int, bool | None]]:
    return list(zip(chunk, wanted.each_fits(rules, dealt(chunk, UNSHUFFLED), limits), strict=True))


def _try_deals(wanted: Wanted, rules: Rules, limits: Limits, batch: list[Deal]) -> list[tuple[Deal, bool | None]]:
    return list(zip(batch, wanted.each_fits(rules, b"".join([deal._codes for deal in batch]), limits), strict=True))


def _matching(tried: Iterable[tuple[_Item, bool | None]], give_up_after: float, wanted: str) -> Iterator[_Item]:
    misses = 0
    for item, fits in tried:
        if fits:
            misses = 0
            yield item
        elif fits is None:
            # To skip it would make the answer depend on the speed of the machine.
            raise LimitError(f"a limit ended the grading of {f'seed {item}' if isinstance(item, int) else repr(item)}")
        elif (misses := misses + 1) == give_up_after:
            raise LimitError(f"gave up at seed {item}: none of the last {misses:,} is {wanted}")


def _reported(
    chunks: Iterable[list[tuple[int, bool | None]]], start: int, tried: Callable[[int], object] | None
) -> Iterator[list[tuple[int, bool | None]]]:
    for chunk in chunks:
        yield chunk
        if tried:
            tried(chunk[-1][0] + 1 - start)


@public
def generate(
    rules: Rules | str,
    level: Level | str,
    count: int,
    start: int = 1,
    *,
    declines: Asked = None,
    odds: Asked = None,
    length: Asked = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    give_up_after: int = GIVE_UP_AFTER,
    progress: Callable[[int], object] | None = None,
    tried: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[int]:
    """The first `count` seeds from `start` on that have this level, or that are "winnable" at all.

    `declines`, `odds` and `length` keep only the deals whose fewest declines, casual odds and shortest win lie in a
    range: one number, or the least and the most. A range that no deal can have raises InputError.

    The seeds do not depend on `workers` or on the `executor`. `progress` is called with each as it is found, and
    `tried` now and then with how many have been looked at. After `give_up_after` others in a row, or at a deal that the
    limits leave ungraded, it raises LimitError, whose `partial` is the list so far.
    """
    rules = as_rules(rules)
    wanted = Wanted.checked(level, declines, odds, length).check_under(rules)
    work = partial(_try_seeds, wanted, rules, Limits(time_limit, memory_limit_mb))
    seeds, count = range(checked_seed(start), LAST_SEED + 1), whole_number(count, "count", 0)
    patience = whole_number(give_up_after, "give_up_after", 1)
    found: list[int] = []
    try:
        with closing(ordered_map(work, chunks(seeds, _LARGEST_CHUNK), worker_count(workers), executor)) as graded:
            matching = _matching(
                chain.from_iterable(_reported(graded, seeds.start, tried)), patience, f"{wanted} under {rules}"
            )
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
    declines: Asked = None,
    odds: Asked = None,
    length: Asked = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Deal]:
    """Those of one's own deals that have this level, or that are "winnable" at all, in order.

    The three ranges are those of `generate`. It raises LimitError on reaching a deal that the limits leave ungraded.
    """
    rules = as_rules(rules)
    wanted = Wanted.checked(level, declines, odds, length).check_under(rules)
    work = partial(_try_deals, wanted, rules, Limits(time_limit, memory_limit_mb))
    asked = map(as_deal_or_seed, items_of(deals))
    graded = map_in_batches(work, asked, _LARGEST_CHUNK, worker_count(workers), executor)
    return _matching(graded, math.inf, str(wanted))
