"""Answers that are made of several searches, each with its record."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from solver._errors import LimitError
from solver._limits import Limits
from solver._text.stored import versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, start_fields
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._search.reasons import Reason, explain, quick_reason
from solver.pyramid._search.result import Result, Verdict
from solver.pyramid._search.solving import (
    NODES_FOR_A_SHORT_WIN,
    decide,
    find_best_score,
    find_shortest,
    find_shortest_best_score,
)

if TYPE_CHECKING:
    from solver.pyramid._advice.advice import Advice


class Question(NamedTuple):
    """What is wanted beside the verdict. An answer `in_words` has the best score, and any reason that comes quickly."""

    shortest: bool = False
    fewest_left: bool = False
    explain: bool = False
    in_words: bool = False


class Solution(NamedTuple):
    question: Question
    result: Result
    # The win, or for an unwinnable deal the best score, if that was wanted.
    line: Result
    reason: Reason | None

    @property
    def proven(self) -> bool:
        lacks_a_reason = self.question.explain and self.result.verdict is Verdict.UNWINNABLE and not self.reason
        asked = self.line if self.question.fewest_left and self.line.cards_left else self.result
        return asked.proven and not lacks_a_reason

    def to_dict(self) -> dict[str, Any]:
        question, result, best, reason = self
        values = result.to_dict()
        if not (question.fewest_left or question.explain):
            return values
        if question.fewest_left:
            best = result if result.verdict is Verdict.WINNABLE else best
            values |= {"cards_left": best.cards_left, "best_moves": list(map(str, best.moves)), "limit": best.limit}
            values["nodes"] = result.nodes if best is result else result.nodes + best.nodes
        return versioned(values | ({"reason": reason and reason.to_dict()} if question.explain else {}))


def find_solution(question: Question, limits: Limits, start: Position, to_follow: bool) -> Solution:
    """A win that is for a person `to_follow` is made short."""
    limits, reason = limits.started(), None
    result = line = (find_shortest if question.shortest else decide)(start, limits)
    if result.verdict is Verdict.WINNABLE and to_follow and not question.shortest:
        shorter = find_shortest(start, limits, NODES_FOR_A_SHORT_WIN)
        line = shorter if shorter.moves else result
    if result.verdict is not Verdict.UNWINNABLE or not (question.in_words or question.fewest_left or question.explain):
        return Solution(question, result, line, None)
    if question.in_words and not question.explain:
        reason = quick_reason(start, **limits.as_arguments())
    if question.fewest_left or question.in_words:
        line = (find_shortest_best_score if question.shortest else find_best_score)(start, limits)
    if question.explain:
        with suppress(LimitError):
            reason = explain(start, **limits.as_arguments())
    return Solution(question, result, line, reason)


def deal_record(deal: Deal, rules: Rules | None, **more: object) -> dict[str, Any]:
    known = {"seed": deal.seed, "deal": str(deal), "rules": rules and str(rules), **more}
    return versioned({name: value for name, value in known.items() if value is not None})


def table_record(start: Position, moves: Iterable[Move], end: Position) -> dict[str, Any]:
    return versioned(start.to_dict(moves) | {"waste": list(map(str, end.waste)), "cards_left": end.cards_left})


def hint_record(start: Position, moves: Iterable[Move], best: Result) -> dict[str, Any]:
    """`best` is the hinted line from where the moves lead."""
    hint = best.moves[0] if best.moves else None
    outlook = {"verdict": best.verdict.value, "best_score": best.cards_left, "limit": best.limit}
    places = {"hint_places": hint and start.deal.places_of(hint)}
    return versioned(start.to_dict(moves) | {"hint": hint and str(hint)} | outlook | places)


def advice_record(advice: "Advice", deal: Deal) -> dict[str, Any]:
    """For advice on what has been seen of a known deal."""
    places = {"hint_places": advice.best and deal.places_of(advice.best)}
    return start_fields(deal, advice.view.rules) | advice.to_dict() | places


def blind_record(view: View, limits: Limits) -> dict[str, Any]:
    from solver.pyramid._advice.advice import blind_odds  # slow to import, and seldom asked for

    try:
        odds, limit = blind_odds(view, **limits.as_arguments()), None
    except LimitError as error:
        odds, limit = None, error.limit
    return versioned(view.to_dict() | {"level": None, "blind_odds": odds, "limit": limit})
