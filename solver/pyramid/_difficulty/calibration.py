"""Fits an audience to the results that an app has recorded, and tests the fit on deals that it left out."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

from solver._errors import InputError, LimitError, located, whole_number
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver._regression import dot
from solver._text.output import quoted
from solver.pyramid._difficulty.audience import Audience, Recorded
from solver.pyramid._difficulty.chances import trials_if_winnable
from solver.pyramid._difficulty.model import Model, Trials, fitted
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Each deal is left out of one of so many fits.
_FOLDS = 5
_MOST_SURPRISES = 10
_MOST_ATTEMPTS = 10**15


def checked_counts(attempts: object, wins: object) -> tuple[int, int]:
    counts = whole_number(attempts, "attempts", 0, _MOST_ATTEMPTS), whole_number(wins, "wins", 0, _MOST_ATTEMPTS)
    if counts[1] > counts[0]:
        raise InputError(f"it has more wins than attempts: {counts[1]:,} of {counts[0]:,}")
    return counts


def _added_up(results: Iterable[Any]) -> list[Recorded]:
    """Deals that differ only in their suits are the same deal."""
    by_ranks: dict[bytes, Recorded] = {}
    for index, given in enumerate(results):
        with located(f"row {index + 1} (at index {index})"):
            row = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str | dict) else ()
            if len(row) not in (3, 4):
                raise InputError(f"expected a seed or a deal, its attempts and its wins, not {quoted(given)}")
            is_a_seed = hasattr(row[0], "__index__") or isinstance(row[0], str)
            deal, (attempts, wins) = Deal.from_seed(row[0]) if is_a_seed else as_deal(row[0]), checked_counts(*row[1:3])
        name = None if len(row) < 4 or row[3] is None else str(row[3])
        so_far = by_ranks.get(deal.ranks) or Recorded(deal, 0, 0, 0.0, False, name)
        by_ranks[deal.ranks] = so_far._replace(attempts=so_far.attempts + attempts, wins=so_far.wins + wins)
    # In an order of their own, so that neither the order of the rows nor a ramp in them bears on the folds.
    return sorted(
        (each for each in by_ranks.values() if each.attempts),
        key=lambda each: (zlib.crc32(each.deal.ranks), each.deal.ranks),
    )


def _trials(rules: Rules, limits: Limits, recorded: Recorded) -> Trials | None:
    try:
        return trials_if_winnable(recorded.deal.ranks, rules, limits)
    except LimitError as error:
        raise LimitError(f"{recorded.label}: {error}", limit=error.limit) from None


def _fit(rows: Sequence[tuple[Recorded, Trials | None]]) -> Model:
    known = [(each, trials) for each, trials in rows if trials]
    return fitted(
        [trials for _, trials in known], [each.share for each, _ in known], [each.attempts for each, _ in known]
    )


def _left_out(rows: Sequence[tuple[Recorded, Trials | None]]) -> Iterator[tuple[Recorded, float]]:
    """Each deal with its chance by a fit to other deals, and with their mean."""
    for fold in range(min(_FOLDS, len(rows))):
        others = [row for at, row in enumerate(rows) if at % _FOLDS != fold]
        model, attempts = _fit(others), sum(each.attempts for each, _ in others)
        mean = sum(each.wins for each, _ in others) / attempts if attempts else 0.5
        for each, trials in rows[fold::_FOLDS]:
            yield each._replace(chance=model.chance(trials) if trials else 0.0, is_winnable=bool(trials)), mean


def _surprises(results: Sequence[Recorded], error: float) -> tuple[Recorded, ...]:
    """A share of few attempts may be far off by luck, so each distance is set against its own spread."""

    def spreads_off(each: Recorded) -> float:
        luck = max(each.chance * (1 - each.chance), 0.05) / each.attempts
        return abs(each.share - each.chance) / math.sqrt(luck + error**2)

    impossible = [each for each in results if each.wins and not each.is_winnable]
    odd = sorted(
        (each for each in results if each.is_winnable and spreads_off(each) > 2), key=spreads_off, reverse=True
    )
    return (*sorted(impossible, key=lambda each: -each.wins), *odd[:_MOST_SURPRISES])


def _judged(rules: Rules, rows: Sequence[tuple[Recorded, Trials | None]]) -> Audience:
    results, means = zip(*_left_out(rows), strict=True)
    attempts = sum(each.attempts for each in results)
    weights = [each.attempts / attempts for each in results]
    distances = [abs(each.chance - each.share) for each in results]
    gains = [abs(mean - each.share) - distance for each, mean, distance in zip(results, means, distances, strict=True)]
    error, gain = dot(weights, distances), dot(weights, gains)
    spread = math.sqrt(math.fsum((weight * (each - gain)) ** 2 for weight, each in zip(weights, gains, strict=True)))
    winnable = sorted(distance for each, distance in zip(results, distances, strict=True) if each.is_winnable)
    margin = winnable[math.ceil(0.95 * len(winnable)) - 1] if winnable else 1.0
    has_skill = gain > max(2 * spread, error / 20)
    figures = round(error, 6), round(error + gain, 6), round(margin, 6)
    counts = len(results), len(winnable), attempts
    return Audience(rules, *figures, has_skill, *counts, _surprises(results, error), tuple(_fit(rows)), results)


def calibrate(
    results: Iterable[Sequence[Any]],
    rules: Rules | str,
    workers: int | None = None,
    executor: "Executor | None" = None,
    *,
    progress: Callable[[int], object] | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Audience:
    """An Audience that is fitted to an app's results: each a seed or a deal, its attempts, its wins, and any name.

    Rows for the same deal add up, and each deal is weighed by its attempts. Look at the audience's `warnings` before
    you trust it. `progress` is called with the deals that have been played so far. A deal that the limits leave
    undecided raises LimitError.
    """
    rules, limits = as_rules(rules), Limits(time_limit, memory_limit_mb)
    if not isinstance(results, Iterable) or not (recorded := _added_up(results)):
        raise InputError("there are no results to fit: give each deal with its attempts and its wins")
    rows = []
    with closing(ordered_map(partial(_trials, rules, limits), recorded, worker_count(workers), executor)) as played:
        for row in zip(recorded, played, strict=True):
            rows.append(row)
            if progress:
                progress(len(rows))
    return _judged(rules, rows)
