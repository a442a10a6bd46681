"""Verdicts, from the compiled search."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from solver import _ext
from solver._limits import NO_LIMITS_GIVEN, Limits
from solver._parallel import map_in_batches, worker_count
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.encoding import opening_setup, setup_of
from solver.pyramid._search.result import Result, Verdict

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from solver._ext.verdict import Answer

_LARGEST_BATCH = 256
# Looking up an enum's member costs a tenth of a `basic` search.
_WINNABLE, _UNWINNABLE = Verdict.WINNABLE, Verdict.UNWINNABLE


def verdict_of(answer: "Answer") -> Verdict:
    return _WINNABLE if answer.won else Verdict.UNKNOWN if answer.limit else _UNWINNABLE


def result_of(source: Deal | Position, rules: Rules, answer: "Answer") -> Result:
    return Result(source, rules, verdict_of(answer), answer.line, answer.limit, answer.nodes)


def decide(position: Position, limits: Limits) -> Result:
    (answer,) = _ext.verdict.decide(position.deal._ranks, setup_of(position), limits)
    return result_of(position, position.rules, answer)


def solve(
    deal: Deal | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """Decide a deal under `rules`, or a position. A win comes with its moves, which need not be the fewest.

    For a lost game it proves only that: `fewest_left` gives the best score.
    Past `time_limit` seconds or `memory_limit_mb` (by default 2048), the verdict is UNKNOWN.
    """
    limits = NO_LIMITS_GIVEN if time_limit is None and memory_limit_mb is None else Limits(time_limit, memory_limit_mb)
    if type(deal) is not Deal or rules is None:
        return decide(as_position(deal, rules), limits)
    # A Position would take longer to make than many a search.
    rules = as_rules(rules)
    return result_of(deal, rules, _ext.verdict.decide(deal._ranks, opening_setup(rules), limits)[0])


def _solve_batch(rules: Rules, limits: Limits, batch: list[Deal]) -> list[Result]:
    answers = _ext.verdict.decide(b"".join([deal._ranks for deal in batch]), opening_setup(rules), limits)
    return [
        result_of(deal, rules, answer)
        if answer.won or answer.limit
        else Result(deal, rules, _UNWINNABLE, b"", None, answer.nodes)
        for deal, answer in zip(batch, answers, strict=True)
    ]


def solve_many(
    deals: Iterable[Deal],
    rules: Rules | str,
    workers: int | None = None,
    *,
    executor: "Executor | None" = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Result]:
    """Decide many deals on `workers` threads (by default one for each core), and yield the results in order.

    With an `executor` it runs there, and `workers` should say how many that has. It reads only a bounded way ahead,
    so `deals` may be endless. The limits apply to each deal.
    """
    work = partial(_solve_batch, as_rules(rules), Limits(time_limit, memory_limit_mb))
    checked = (deal if type(deal) is Deal else as_deal(deal) for deal in deals)
    return map_in_batches(work, checked, _LARGEST_BATCH, worker_count(workers), executor)
