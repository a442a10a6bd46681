"""What the search and CP-SAT each say of a position, and whether they agree."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from solver._errors import IllegalMoveError, LimitError
from solver._limits import Limits
from solver._text.stored import versioned
from solver.pyramid import cpsat
from solver.pyramid._game.position import Position
from solver.pyramid._search.reasons import Reason, explain
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.solving import fewest_left, solve


class Opinion(NamedTuple):
    result: Result
    seconds: float


def _is_false_win(result: Result) -> bool:
    try:
        return result.verdict is Verdict.WINNABLE and not reduce(Position.play, result.moves, result.position).is_won
    except IllegalMoveError:
        return True


def _agree(one: object, other: object) -> bool | None:
    return None if None in (one, other) else one == other


class CrossCheck(NamedTuple):
    """For a lost game it may also have both best `scores`, and a `reason` with whether CP-SAT confirms it."""

    start: Position
    search: Opinion
    cpsat: Opinion
    scores: tuple[Result, Result] | None = None
    reason: tuple[Reason | None, bool | None] | None = None

    @property
    def _proven_scores(self) -> list[int | None]:
        return [each.cards_left if each.proven else None for each in self.scores or ()]

    @property
    def outcome(self) -> str:
        results = self.search.result, self.cpsat.result
        agreements = [_agree(*(None if each.verdict is Verdict.UNKNOWN else each.verdict.value for each in results))]
        agreements += [not any(map(_is_false_win, results))]
        agreements += [_agree(*self._proven_scores)] if self.scores else []
        agreements += [self.reason[1]] if self.reason else []
        return "disagree" if False in agreements else "undecided" if None in agreements else "agree"

    def to_dict(self) -> dict[str, Any]:
        values = self.start.to_dict()
        for name, opinion in (("search", self.search), ("cpsat", self.cpsat)):
            values[name] = {"verdict": opinion.result.verdict.value, "seconds": opinion.seconds}
        values |= zip(("cards_left", "cpsat_cards_left"), self._proven_scores, strict=False)
        if self.reason:
            values |= {"reason": self.reason[0] and self.reason[0].to_dict(), "cpsat_confirms_reason": self.reason[1]}
        return versioned(values | {"outcome": self.outcome})


def _ask(search: Callable[..., Result], start: Position, limits: Limits) -> Opinion:
    began = time.perf_counter()
    return Opinion(search(start, None, **limits.as_arguments()), time.perf_counter() - began)


def answer_crosscheck(start: Position, given: Limits, *, scores: bool, reasons: bool) -> CrossCheck:
    found = CrossCheck(start, _ask(solve, start, given), _ask(cpsat.solve, start, given))
    limits, is_lost = given.as_arguments(), found.search.result.verdict is Verdict.UNWINNABLE
    if is_lost and scores:
        found = found._replace(scores=(fewest_left(start, **limits), cpsat.fewest_left(start, **limits)))
    if is_lost and reasons:
        reason = holds = None
        with suppress(LimitError):
            reason = explain(start, **limits)
            holds = None if reason is None else not cpsat.can_all_go(start, None, reason.cards, **limits)
        found = found._replace(reason=(reason, holds))
    return found
