"""Solves a deal or a position: the verdict, the shortest win, the best score and the move to play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from solver._errors import LimitError, whole_number
from solver._limits import NO_LIMITS_GIVEN, Limits
from solver._seeds import Seed
from solver.pyramid._game.deal import Deal, as_deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules, as_rules
from solver.pyramid._search.batches import Batch, for_each_batch, one_by_one
from solver.pyramid._search.native import count_moves, opening_search, search_for
from solver.pyramid._search.protocol import Answer
from solver.pyramid._search.result import Result, Verdict

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LARGEST_BATCH = 256
# For a win that a person will follow. Nodes, not seconds, so that a deal gets the same moves on every machine.
NODES_FOR_A_SHORT_WIN = 100_000
# Looking up an enum's member costs a tenth of a `basic` search.
_WINNABLE, _UNWINNABLE = Verdict.WINNABLE, Verdict.UNWINNABLE


def verdict_of(answer: Answer) -> Verdict:
    return _WINNABLE if answer.won else Verdict.UNKNOWN if answer.limit else _UNWINNABLE


def result_of(source: Deal | Position, rules: Rules, answer: Answer, limits: Limits) -> Result:
    return Result(source, rules, verdict_of(answer), answer.line, answer.limit, answer.nodes, "verdict", limits)


def decide(position: Position, limits: Limits) -> Result:
    (answer,) = search_for(position).decide(position.deal.ranks, limits)
    return result_of(position, position.rules, answer, limits)


def solve(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """Decide a deal under `rules`, or a position. A win comes with its moves, which need not be the fewest.

    Past `time_limit` seconds or `memory_limit_mb` (by default 2048), the verdict is UNKNOWN.
    """
    limits = NO_LIMITS_GIVEN if time_limit is None and memory_limit_mb is None else Limits(time_limit, memory_limit_mb)
    if isinstance(deal, Position) or rules is None:
        return decide(as_position(deal, rules), limits)
    # A Position would take longer to make than many a search.
    deal, rules = as_deal(deal), as_rules(rules)
    return result_of(deal, rules, opening_search(rules).decide(deal.ranks, limits)[0], limits)


def _solve_batch(rules: Rules, limits: Limits, batch: Batch) -> list[Result]:
    deals = batch.deals()
    answers = opening_search(rules).decide(b"".join([deal.ranks for deal in deals]), limits)
    return [
        result_of(deal, rules, answer, limits)
        if answer.won or answer.limit
        else Result(deal, rules, _UNWINNABLE, b"", None, answer.nodes, "verdict", limits)
        for deal, answer in zip(deals, answers, strict=True)
    ]


def solve_many(
    deals: Iterable[Deal | int],
    rules: Rules | str,
    workers: int | None = None,
    *,
    executor: Executor | None = None,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Iterator[Result]:
    """Decide many deals or seeds on `workers` threads (by default one for each core), and yield the results in order.

    With an `executor` it runs there, and `workers` should say how many that has. It reads only a bounded way ahead,
    so `deals` may be endless. The limits apply to each deal.
    """
    work = partial(_solve_batch, as_rules(rules), Limits(time_limit, memory_limit_mb))
    return one_by_one(for_each_batch(work, deals, _LARGEST_BATCH, workers, executor))


def find_shortest(position: Position, limits: Limits, node_limit: int | None = None) -> Result:
    limits = limits.started()
    search = search_for(position)
    (answer,) = search.decide(position.deal.ranks, limits)
    if not answer.won or not answer.line:
        return result_of(position, position.rules, answer, limits)
    found = search.shorter_line(position, 0, count_moves(answer.line), limits.within(node_limit))
    verdict = Verdict.UNKNOWN if found["limit"] else Verdict.WINNABLE
    line = answer.line if found["line"] is None else found["line"]
    return Result(position, position.rules, verdict, line, found["limit"], answer.nodes + found["nodes"])


def shortest_win(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
    node_limit: int | None = None,
) -> Result:
    """A win in the fewest moves, counting draws and recycles. The moves are empty if there is no win.

    Past a limit the verdict is UNKNOWN, `proven` is false, and the moves are the shortest win found so far, if any.
    `node_limit` ends the search for a shorter win than the first, at the same point on every machine.
    """
    nodes = None if node_limit is None else whole_number(node_limit, "the node limit", 0, 2**62)
    return find_shortest(as_position(deal, rules), Limits(time_limit, memory_limit_mb), nodes)


def find_best_score(position: Position, limits: Limits) -> Result:
    found = search_for(position).best_score(position.deal.ranks, limits)
    verdict = Verdict.UNKNOWN if found["limit"] else Verdict.UNWINNABLE if found["cards_left"] else Verdict.WINNABLE
    return Result(position, position.rules, verdict, found["line"], found["limit"], found["nodes"], "score")


def find_shortest_best_score(position: Position, limits: Limits) -> Result:
    limits = limits.started()
    best = find_best_score(position, limits)
    if not best.proven or not best.moves:
        return best
    found = search_for(position).shorter_line(position, best.cards_left, len(best.moves), limits)
    verdict, line = Verdict.UNKNOWN if found["limit"] else best.verdict, found["line"]
    nodes = best.nodes + found["nodes"]
    return Result(
        position, position.rules, verdict, best.moves if line is None else line, found["limit"], nodes, "score"
    )


def fewest_left(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    shortest: bool = False,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """The best score, as `cards_left`, with moves that reach it: the fewest such moves if `shortest`.

    Past a limit the verdict is UNKNOWN, `proven` is false, and the moves reach the best score found so far.
    """
    find = find_shortest_best_score if shortest else find_best_score
    return find(as_position(deal, rules), Limits(time_limit, memory_limit_mb))


def analyze(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> dict[Move, Result]:
    """For each legal move, what `solve` answers after it. All the searches share `time_limit`."""
    position = as_position(deal, rules)
    limits = Limits(time_limit, memory_limit_mb).started()
    return {move: decide(position.play(move), limits) for move in position.legal_moves()}


def _with_a_card_moved_first(position: Position, best: Result, limits: Limits) -> Result:
    """Drawing only when no other move keeps the score is what stops hints from going round the stock for ever."""
    verdict, moves, limit, nodes = best.verdict, best.moves, best.limit, best.nodes
    for move in position.legal_moves():
        # A needless hold is no help, so it comes before a draw only where the passes never run out.
        is_endless_drawing = position.recycles_left is None and not moves[0].cards
        if move.cards and not limit and (not moves[0].is_removal if move.is_removal else is_endless_drawing):
            after = find_best_score(position.play(move), limits)
            nodes += after.nodes
            if after.cards_left == best.cards_left:
                moves = (move, *after.moves)
            elif not after.proven:
                verdict, limit = Verdict.UNKNOWN, after.limit
    return Result(position, position.rules, verdict, moves, limit, nodes, "score")


def find_hinted_line(position: Position, limits: Limits) -> Result:
    limits = limits.started()
    best = find_best_score(position, limits)
    if best.cards_left == position.cards_left:
        return Result(position, position.rules, best.verdict, (), best.limit, best.nodes, "score")
    if best.verdict is Verdict.WINNABLE and (short := find_shortest(position, limits, NODES_FOR_A_SHORT_WIN)).moves:
        best = Result(position, position.rules, best.verdict, short.moves, None, best.nodes + short.nodes, "score")
        # Only endless drawing can go in a circle. Each draw of a shortest win brings the win a move nearer, and so does
        # one that is the only way to keep it.
        if short.proven or short.moves[0].cards or position.recycles_left is not None:
            return best
    return _with_a_card_moved_first(position, best, limits) if best.proven else best


def hinted_line(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Result:
    """What `fewest_left` answers, but with a line that begins with the `hint`. It has no moves where that is None."""
    return find_hinted_line(as_position(deal, rules), Limits(time_limit, memory_limit_mb))


def hint(
    deal: Deal | Seed | Position,
    rules: Rules | str | None = None,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Move | None:
    """The move to play now, or None when nothing can improve the score. Following hints reaches the best score.

    A win is reached by the short line that a full answer prints. Past a limit it raises LimitError, whose `partial`
    is a Result with the best line found so far.
    """
    best = find_hinted_line(as_position(deal, rules), Limits(time_limit, memory_limit_mb))
    if not best.proven:
        raise LimitError(f"the {best.limit} limit ended the search for a hint", best, best.limit)
    return best.moves[0] if best.moves else None
