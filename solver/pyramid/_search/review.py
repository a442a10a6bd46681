"""What each move of a game cost."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from solver._errors import LimitError
from solver._limits import Limits
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position, as_position
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.moves import follow, within_the_time
from solver.pyramid._search.best_play import find_best_score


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
    deal: Deal | Position,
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
