"""What `solve` was asked, and its answers as words and as records."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from solver import pyramid
from solver._cards import Card
from solver._cli.challenges import challenge_sentence, challenge_steps, chosen_challenge
from solver._cli.console import Console
from solver._cli.drawing import painted_verdict, step_lines
from solver._cli.options import limits_of
from solver._errors import LimitError
from solver._limits import Limits
from solver._text.wording import counted
from solver.pyramid import Position, Reason, Result, Verdict, fewest_left, quick_reason, shortest_win, solve

_Name = Callable[[Card], str]
# Nodes, not seconds, so that a deal gets the same moves on every machine.
_NODES_FOR_A_SHORT_WIN = 100_000


class VerdictAnswer(NamedTuple):
    result: Result
    # The win, or for an unwinnable deal the best score, if that was wanted.
    line: Result
    reason: Reason | None
    arguments: Namespace

    @property
    def is_decided(self) -> bool:
        lacks_a_reason = self.arguments.explain and self.result.verdict is Verdict.UNWINNABLE and not self.reason
        return (
            self.line if self.arguments.fewest_left and self.line.cards_left else self.result
        ).proven and not lacks_a_reason

    @property
    def marked(self) -> Reason | None:
        return self.reason if self.arguments.explain else None

    def sentence(self, console: Console | None, name: _Name) -> str:
        result, best, reason, arguments = self
        verdict = painted_verdict(console, result.verdict) if console else result.verdict
        if result.verdict is Verdict.WINNABLE:
            return f"{verdict} in {counted(len(best.moves), 'move')}{', the fewest possible' * arguments.shortest}."
        if result.verdict is Verdict.UNKNOWN:
            found = f" The best win so far, not proven shortest, has {counted(len(best.moves), 'move')}."
            return f"{verdict}: the {result.limit} limit ended the search.{found if best.moves else ''}"
        score = "best score" if best.proven else f"best score found within the {best.limit} limit"
        fewest = f", in {counted(len(best.moves), 'move')} at the fewest" if arguments.shortest and best.proven else ""
        why = f": {reason.describe(name)}" if reason else ""
        why += " (fewer cards may be enough to show this)" * bool(arguments.explain and reason and not reason.minimal)
        return f"{verdict}{why}. The {score} is {counted(best.cards_left, 'card')} left{fewest}."

    def steps(self, console: Console) -> Iterable[str]:
        return step_lines(console, self.line.position, self.line.moves)

    def fields(self) -> dict[str, Any]:
        result, best, reason, arguments = self
        fields = result.to_dict()
        if arguments.fewest_left:
            best = result if result.verdict is Verdict.WINNABLE else best
            fields |= {"cards_left": best.cards_left, "best_moves": list(map(str, best.moves)), "limit": best.limit}
            fields["nodes"] = result.nodes + best.nodes * (best is not result)
        if arguments.explain:
            fields["reason"] = reason and reason.to_dict()
        return fields


class ChallengeAnswer(NamedTuple):
    line: "pyramid.Challenge"
    marked: None = None

    @property
    def is_decided(self) -> bool:
        return self.line.proven

    def sentence(self, console: Console | None, name: _Name) -> str:
        return challenge_sentence(self.line)

    def steps(self, console: Console) -> Iterable[str]:
        return challenge_steps(console, self.line)

    def fields(self) -> dict[str, Any]:
        return self.line.to_dict()


Answer = VerdictAnswer | ChallengeAnswer


def _verdict(arguments: Namespace, limits: Limits, start: Position, in_full: bool) -> VerdictAnswer:
    limits = limits.started()
    result = line = (shortest_win if arguments.shortest else solve)(start, **limits.as_arguments())
    in_words, reason = arguments.html or not (arguments.json or arguments.csv or arguments.summary), None
    if result.verdict is Verdict.WINNABLE and in_full and not arguments.shortest:
        shorter = shortest_win(start, node_limit=_NODES_FOR_A_SHORT_WIN, **limits.as_arguments())
        line = shorter if shorter.moves else result
    if result.verdict is Verdict.UNWINNABLE and (arguments.fewest_left or in_words):
        reason = quick_reason(start, **limits.as_arguments()) if in_words and not arguments.explain else None
        line = fewest_left(start, shortest=arguments.shortest, **limits.as_arguments())
    if result.verdict is Verdict.UNWINNABLE and arguments.explain:
        with suppress(LimitError):
            reason = pyramid.explain(start, **limits.as_arguments())
    return VerdictAnswer(result, line, reason, arguments)


def question_of(arguments: Namespace) -> Callable[[Position, bool], Answer]:
    """It takes a position, and whether its moves are for a person to follow."""
    limits = limits_of(arguments)
    if meet := chosen_challenge(arguments):
        return lambda start, _: ChallengeAnswer(meet(start, **limits.as_arguments()))
    return partial(_verdict, arguments, limits)
