"""Whether a deal can be won, and how: the answer of `solver solve`."""

from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from solver._errors import InputError, LimitError
from solver._limits import Limits
from solver._text.output import counted, listed
from solver._text.stored import versioned
from solver._text.style import Style
from solver.pyramid._game.position import Position
from solver.pyramid._middle.tables import step_lines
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
    from solver.pyramid._middle.challenges import Goal, MetGoal

_VERDICT_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "bold", Verdict.UNKNOWN: "yellow"}


class Question(NamedTuple):
    """What is wanted beside the verdict. An answer `in_words` has the best score, and any reason that comes quickly."""

    shortest: bool = False
    fewest_left: bool = False
    explain: bool = False
    in_words: bool = False
    # A challenge, in place of all the above.
    goal: "Goal | None" = None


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

    @property
    def marked(self) -> Reason | None:
        """The reason for a page to mark, which is one that was asked for."""
        return self.reason if self.question.explain else None

    def sentence(self, style: Style) -> str:
        question, result, best, reason = self
        verdict = style.paint(str(result.verdict), _VERDICT_COLOURS[result.verdict])
        if result.verdict is Verdict.WINNABLE:
            win = f"{verdict} in {counted(len(best.moves), 'move')}"
            return f"{win}, the fewest possible." if question.shortest else f"{win}."
        if result.verdict is Verdict.UNKNOWN:
            so_far = f" The best win so far, not proven shortest, has {counted(len(best.moves), 'move')}."
            return f"{verdict}: the {result.limit} limit ended the search.{so_far if best.moves else ''}"
        score = "best score" if best.proven else f"best score found within the {best.limit} limit"
        fewest = f", in {counted(len(best.moves), 'move')} at the fewest" if question.shortest and best.proven else ""
        why = f": {reason.describe(style.card)}" if reason else ""
        if question.explain and reason and not reason.minimal:
            why += " (fewer cards may be enough to show this)"
        return f"{verdict}{why}. The {score} is {counted(best.cards_left, 'card')} left{fewest}."

    def steps(self, style: Style) -> list[str]:
        return step_lines(style, self.line.position, self.line.moves)


def answer_solve(start: Position, question: Question, limits: Limits, *, to_follow: bool) -> "Solution | MetGoal":
    """A win that is for a person `to_follow` is made short."""
    if question.goal:
        return question.goal.met(start, limits)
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


def check_goals(given: Collection[str]) -> bool:
    """Whether the options with these names set a challenge. It raises InputError for those that do not go together."""
    of_points = [name for name in ("points", "scoring") if name in given]
    goals = [*of_points[:1], "cards"] if "cards" in given else of_points[:1]
    if not goals and "boards" in given:
        goals = ["boards"]
    if not goals:
        if "must-win" in given:
            raise InputError("--must-win goes with --points or --cards")
        return False
    goals += [name for name in ("fewest-left", "explain") if name in given]
    if len(goals) > 1:
        raise InputError(f"{listed(f'--{name}' for name in goals)} are different goals: give one")
    return True
