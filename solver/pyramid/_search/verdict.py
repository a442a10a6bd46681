"""Verdicts, from the compiled search."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from solver import _ext
from solver._limits import Limits
from solver._parallel import ordered_map, worker_count
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.encoding import opening_setup, setup_of
from solver.pyramid._search.result import Result, Verdict

if TYPE_CHECKING:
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
    return decide(as_position(deal, rules), Limits(time_limit, memory_limit_mb))


def _batches(deals: Iterable[Deal]) -> Iterator[list[Deal]]:
    """Small batches at first, so that the first answers come at once."""
    batch: list[Deal] = []
    size = 1
    try:
        for deal in deals:
            batch.append(as_deal(deal))
            if len(batch) == size:
                yield batch
                batch, size = [], min(2 * size, _LARGEST_BATCH)
    except Exception:
        yield batch  # the deals before the failure still deserve their answers
        raise
    yield batch


def solve_many(
    deals: Iterable[Deal],
    rules: Rules | str,
    workers: int | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Result]:
    """Decide many deals on `workers` threads (by default one for each core), and yield the results in order.

    It reads only a bounded way ahead, so `deals` may be endless. The limits apply to each deal.
    """
    chosen = as_rules(rules)
    setup = opening_setup(chosen)
    limits = Limits(time_limit, memory_limit_mb)
    threads = worker_count(workers)
    decide_batch = _ext.verdict.decide

    def work(batch: list[Deal]) -> list[Result]:
        answers = decide_batch(b"".join([deal._ranks for deal in batch]), setup, limits)
        return [result_of(deal, chosen, answer) for deal, answer in zip(batch, answers, strict=True)]

    def stream() -> Iterator[Result]:
        with closing(ordered_map(work, _batches(deals), threads)) as batches:
            for results in batches:
                yield from results

    return stream()
