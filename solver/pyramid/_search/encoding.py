"""Positions and moves as the compiled searches take and give them."""

from functools import lru_cache
from typing import TypedDict

from solver._cards import DECK
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.layout import PYRAMID_SIZE
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules

_EVERY_PLACE = 2 ** len(DECK) - 1
# The numbers after the last place stand for these moves: see cext/pyramid/line.pxd.
_TALON_MOVES = dict(enumerate((DRAW, RECYCLE), len(DECK)))
# Each card needs one recycle at the most, so the searches take this many as unlimited.
_PLENTY_OF_RECYCLES = len(DECK)
_ANY_DEAL = Deal(DECK)


class Setup(TypedDict):
    """All of a position but its ranks: the struct of that name in cext/pyramid/board.pxd."""

    draw: int
    stock_playable: bool
    waste_playable: bool
    cover_pairs: bool
    needed: int
    remaining: int
    cut: int
    recycles: int


def setup_of(position: Position) -> Setup:
    rules, recycles = position.rules, position.recycles_left
    return {
        "draw": rules.draw,
        "stock_playable": rules.stock_playable,
        "waste_playable": rules.waste_playable,
        "cover_pairs": rules.cover_pairs,
        "needed": _EVERY_PLACE if rules.goal == "all" else 2**PYRAMID_SIZE - 1,
        "remaining": _EVERY_PLACE - sum(1 << position.deal.cards.index(card) for card in position.removed),
        "cut": position.waste_size,
        "recycles": _PLENTY_OF_RECYCLES if recycles is None else min(recycles, _PLENTY_OF_RECYCLES),
    }


@lru_cache
def opening_setup(rules: Rules) -> Setup:
    """The setup at the start, which is the same for every deal."""
    return setup_of(Position.start(_ANY_DEAL, rules))


def decode_moves(deal: Deal, line: bytes) -> tuple[Move, ...]:
    return tuple(
        _TALON_MOVES.get(first) or removal(*{deal.cards[first], deal.cards[second]})
        for first, second in zip(line[::2], line[1::2], strict=True)
    )


def count_moves(line: bytes) -> int:
    return len(line) // 2
