"""A line of play in words, for someone who holds real cards."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from solver._cards import Card
from solver.pyramid._game.layout import ROW_NUMBERS
from solver.pyramid._game.moves import DRAW, RECYCLE, Move
from solver.pyramid._game.position import Position


class Step(NamedTuple):
    """One removal, one recycle, or a run of draws."""

    before: Position
    after: Position
    move: Move
    times: int


def steps_of(position: Position, moves: Iterable[Move]) -> Iterator[Step]:
    # Only a draw can follow itself.
    for move, run in groupby(moves):
        before, times = position, len(list(run))
        for _ in range(times):
            position = position.play(move)
        yield Step(before, position, move, times)


def _where(card: Card, position: Position, name: Callable[[Card], str]) -> str:
    if card in position.deal.stock:
        return "stock" if card in position.stock else "waste"
    number = ROW_NUMBERS[position.deal.cards.index(card)]
    row = position.rows[number - 1]
    # Where suits are not shown, two cards of a row may look alike.
    has_a_twin = sum(name(other) == name(card) for other in row if other and other.rank == card.rank) > 1
    return f"row {number}" + f", card {row.index(card) + 1}" * has_a_twin


def describe(step: Step, name: Callable[[Card], str]) -> str:
    if step.move == RECYCLE:
        return "Turn the waste over"
    if step.move == DRAW:
        drawing = "Draw" if step.times == 1 else f"Draw {step.times} times"
        if not step.after.stock:
            return f"{drawing}, to the end of the stock"
        rules = step.after.rules
        tops = [f"{name(step.after.stock[0])} tops the stock"] * rules.stock_playable
        tops += [f"{name(step.after.waste[-1])} tops the waste"] * rules.waste_playable
        return f"{drawing}, so that {' and '.join(tops)}"
    cards = [f"{name(card)} ({_where(card, step.before, name)})" for card in step.move.cards]
    return f"Remove {cards[0]}" if len(cards) == 1 else f"Pair {cards[0]} with {cards[1]}"
