"""Lines of play in words, which the reader takes back."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from solver._cards import Card
from solver.pyramid._game.moves import DRAW, RECYCLE, Move
from solver.pyramid._game.spread import Spread, waste_names, with_article

_Game = TypeVar("_Game", bound=Spread)


class Step(NamedTuple, Generic[_Game]):
    """One removal, hold or recycle, or a run of draws."""

    before: _Game
    after: _Game
    move: Move
    times: int


def steps_of(
    position: _Game, moves: Iterable[Move], play: Callable[[_Game, Move], _Game] | None = None
) -> Iterator[Step[_Game]]:
    """`play` makes each move, if more must happen then."""
    # Only a draw can follow itself.
    for move, run in groupby(moves):
        left = len(list(run))
        while left:
            before, times = position, 1 if position.is_auto_dealt(move) else left
            for _ in range(times):
                position = play(position, move) if play else position.play(move)
            left -= times
            yield Step(before, position, move, times)


def _where(card: Card, position: Spread, name: Callable[[Card], str]) -> str:
    part, number = position.locate(card) or ("gone", 0)
    if not isinstance(part, int):
        return part
    # Where suits are not shown, two cards of a row may look alike.
    alike = [other for other in position.rows[part - 1] if other and name(other) == name(card)]
    return f"row {part}, card {number}" if len(alike) > 1 else f"row {part}"


def describe(step: Step[_Game], name: Callable[[Card], str]) -> str:
    if step.move == RECYCLE:
        return "Turn the waste over" if step.before.rules.wastes == 1 else "Turn the wastes over"
    if step.move == DRAW:
        drawing = step.before.describe_draws(step.times)
        if not step.after.stock:
            return f"{drawing}, to the end of the stock"
        rules, piles = step.after.rules, step.after.named_piles
        playable = [pile for pile in ("stock", *waste_names(rules.wastes)) if rules.is_playable(pile)]
        tops = [f"{name(top)} tops {with_article(pile)}" for pile in playable if (top := piles[pile][0])]
        return f"{drawing}, so that {' and '.join(tops)}"
    cards = [f"{name(card)} ({_where(card, step.before, name)})" for card in step.move.cards]
    if not step.move.is_removal:
        return f"Hold {cards[0]} in the cell"
    return f"Remove {cards[0]}" if len(cards) == 1 else f"Pair {cards[0]} with {cards[1]}"
