"""Checks the moves of a game, and looks back over them for what each one cost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from solver._errors import IllegalMoveError, LimitError
from solver._limits import LimitName, Limits
from solver._seeds import Seed
from solver._text.output import counted
from solver._text.stored import versioned
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.following import follow
from solver.pyramid._game.moves import Move
from solver.pyramid._game.notation import within_the_time
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.result import Verdict
from solver.pyramid._search.solving import decide, find_best_score


class MoveCost(NamedTuple):
    """A `move`, and its `cost`: the cards that it added to the best score, for a player who knows the stock."""

    move: Move
    cost: int


def steps_of(
    start: Position, moves: Iterable[Move | str] | str, limits: Limits, any_suits: bool = False
) -> Iterator[tuple[Move, Position]]:
    """Each move with the position after it. A line far longer than any game raises LimitError past the time limit."""
    text = moves if isinstance(moves, str) else "\n".join(map(str, within_the_time(moves, limits)))
    return follow(start, text, numbered=True, any_suits=any_suits, limits=limits)


def best_scores(positions: Sequence[Position], limits: Limits) -> list[int]:
    """For the positions of one game. The best score never falls, so between two equal ones there is nothing to find."""
    scores = [0] * len(positions)

    def search(index: int) -> None:
        result = find_best_score(positions[index], limits)
        if result.limit:
            raise LimitError(f"the {result.limit} limit ended the review", limit=result.limit)
        scores[index] = result.cards_left

    def fill(first: int, last: int) -> None:
        if scores[first] == scores[last]:
            scores[first:last] = [scores[first]] * (last - first)
        elif last - first > 1:
            search(middle := (first + last) // 2)
            fill(first, middle)
            fill(middle, last)

    search(-1)
    if scores[-1]:
        search(0)
        fill(0, len(positions) - 1)
    return scores


def review(
    deal: Deal | Seed | Position,
    rules: Rules | str | None,
    moves: Iterable[Move | str] | str,
    *,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> list[MoveCost]:
    """What each move cost in cards of the best score. All the searches share `time_limit`.

    It raises IllegalMoveError for an illegal move, and LimitError past a limit.
    """
    start, limits = as_position(deal, rules), Limits(time_limit, memory_limit_mb).started()
    steps = list(steps_of(start, moves, limits))
    scores = best_scores([start, *(position for _, position in steps)], limits)
    return [MoveCost(move, scores[number + 1] - scores[number]) for number, (move, _) in enumerate(steps)]


@dataclass(frozen=True, repr=False)
class Replay:
    """A game that was checked. `positions` has the start, and then one after each of the legal `moves`.

    `illegal` says why play stopped early, if it did. `verdict` is that of the last position. If a move lost a winnable
    game, `lost_at` is its number from 1, and the move `instead` would have kept the win.

    `best_score` is that of the start, and `costs` has what `review` says of each move. After a `limit` both are None.
    `is_whole` is false if the time ran out before all the moves were played, which takes over a thousand of them.
    """

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    illegal: str | None
    verdict: Verdict
    lost_at: int | None = None
    instead: Move | None = None
    limit: LimitName | None = None
    best_score: int | None = None
    costs: tuple[int, ...] | None = None
    is_whole: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `solver replay --json` prints them."""
        end = self.positions[-1]
        outcome = {"won": end.is_won if self.is_whole else None, "illegal": self.illegal, "cards_left": end.cards_left}
        outlook = {"verdict": self.verdict.value, "lost_at": self.lost_at, "limit": self.limit}
        review = {"best_score": self.best_score, "costs": None if self.costs is None else list(self.costs)}
        line = {"moves": list(map(str, self.moves)), "table": str(end)}
        return versioned(self.positions[0].to_dict(()) | line | outcome | outlook | review)

    def __repr__(self) -> str:
        end = self.positions[-1]
        parts = [counted(len(self.moves), "move")]
        if self.illegal:
            parts.append("then an illegal one")
        parts += ["won"] if end.is_won else [f"{counted(end.cards_left, 'card')} left", self.verdict.value]
        if self.lost_at:
            parts.append(f"lost at move {self.lost_at}")
        if self.limit:
            parts.append(f"{self.limit} limit")
        return f"<Replay: {', '.join(parts)}>"


def replay(
    deal: Deal | Seed | Position,
    rules: Rules | str | None,
    moves: Iterable[Move | str] | str,
    *,
    any_suits: bool = False,
    time_limit: float | None = None,
    memory_limit_mb: float | None = None,
) -> Replay:
    """Play moves as far as they are legal, and find where the game stands. All the searches share `time_limit`.

    `Position.follow` explains `any_suits`.
    """
    positions, played, illegal = [as_position(deal, rules)], [], None
    limits = Limits(time_limit, memory_limit_mb).started()
    try:
        for move, position in steps_of(positions[0], moves, limits, any_suits):
            played.append(move)
            positions.append(position)
    except IllegalMoveError as error:
        illegal = str(error)
    except LimitError:
        return Replay(tuple(played), tuple(positions), None, Verdict.UNKNOWN, limit="time", is_whole=False)
    last = decide(positions[-1], limits)
    found = Replay(tuple(played), tuple(positions), illegal, last.verdict, limit=last.limit)
    if last.limit:
        return found
    try:
        scores = best_scores(positions, limits)
    except LimitError as error:
        return replace(found, limit="memory" if error.limit == "memory" else "time")
    found = replace(found, costs=tuple(after - before for before, after in pairwise(scores)), best_score=scores[0])
    if scores[0] or not scores[-1]:
        return found
    before = decide(positions[scores.count(0) - 1], limits)
    return replace(
        found, lost_at=scores.count(0), instead=before.moves[0] if before.moves else None, limit=before.limit
    )
