"""Positions and moves as the compiled searches take and give them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypedDict, TypeVar

from solver._cards import DECK
from solver.pyramid._game.codes import CODES
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, removal
from solver.pyramid._game.position import Position, places_needed
from solver.pyramid._game.rules import Rules

_EVERY_PLACE = 2 ** len(DECK) - 1
# The numbers after the last place stand for these moves: see cext/pyramid/line.pxd.
_TALON_MOVES = dict(enumerate((DRAW, RECYCLE), len(DECK)))
# Each card needs one recycle at the most, so the searches take this many as unlimited.
_PLENTY_OF_RECYCLES = len(DECK)
_AFTER_THE_PLACES = bytes(range(len(DECK), 256))
_Value = TypeVar("_Value")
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
        "needed": 2 ** places_needed(rules) - 1,
        "remaining": _EVERY_PLACE - sum([1 << position.deal._codes.index(CODES[card]) for card in position.removed]),
        "cut": position.waste_size,
        "recycles": _PLENTY_OF_RECYCLES if recycles is None else min(recycles, _PLENTY_OF_RECYCLES),
    }


@lru_cache
def opening_setup(rules: Rules) -> Setup:
    """The setup at the start, which is the same for every deal."""
    return setup_of(Position.start(_ANY_DEAL, rules))


class _Made(dict[int, _Value]):
    """Makes the value for the two codes of a move when it is first asked for."""

    def __init__(self, make: Callable[[Move], _Value]) -> None:
        self._make = make

    def __missing__(self, both: int) -> _Value:
        codes = set(divmod(both, 256))
        self[both] = self._make(_TALON_MOVES.get(max(codes)) or removal(*(DECK[code] for code in sorted(codes))))
        return self[both]

    def of(self, deal: Deal, line: bytes) -> Iterator[_Value]:
        return map(self.__getitem__, memoryview(line.translate(deal._codes + _AFTER_THE_PLACES)).cast("H"))


_MOVES, _TEXTS = _Made(lambda move: move), _Made(str)


def decode_moves(deal: Deal, line: bytes) -> tuple[Move, ...]:
    return tuple(_MOVES.of(deal, line)) if line else ()


def move_texts(deal: Deal, line: bytes) -> list[str]:
    return list(_TEXTS.of(deal, line)) if line else []


def count_moves(line: bytes) -> int:
    return len(line) // 2
