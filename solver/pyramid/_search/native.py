"""The one place that says which search answers a question, and reads the lines of play that come back."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

from solver._cards import DECK
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import DRAW, RECYCLE, Move, hold, removal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.view import View
from solver.pyramid._search import any_table
from solver.pyramid._search.bitboard import BitboardSearch
from solver.pyramid._search.protocol import Search

# So that the tests can hold each search to the other.
_ALWAYS_ANY_TABLE = "SOLVER_ANY_TABLE" in os.environ
# The numbers after the last place stand for these moves: see cext/pyramid/line.pxd.
_TALON_MOVES = dict(enumerate((DRAW, RECYCLE), len(DECK)))
# The next number stands beside a card that is held: see cext/any_table/game.pxd.
_HOLD = len(DECK) + len(_TALON_MOVES)
_AFTER_THE_PLACES = bytes(range(len(DECK), 256))
_Value = TypeVar("_Value")
_ANY_DEAL = Deal(DECK)


def search_for(position: Position, *, eased: bool = False) -> Search:
    """`eased` is for a question about reasons. It raises InputError for an option that the search does not know."""
    if BitboardSearch.serves(position.rules, eased) and not _ALWAYS_ANY_TABLE:
        return BitboardSearch(position)
    return any_table.AnyTableSearch(position)


def blind_search_for(view: View) -> BitboardSearch | None:
    """The search that has exact chances for a view with unseen cards, if one has."""
    return BitboardSearch(view.stand_in) if BitboardSearch.serves_unseen(view) else None


@lru_cache
def opening_search(rules: Rules) -> Search:
    """For the start of a game, whose setup is the same for every deal."""
    return search_for(Position.start(_ANY_DEAL, rules))


class _Made(dict[int, _Value]):
    """Makes the value for the two codes of a move when it is first asked for."""

    def __init__(self, make: Callable[[Move], _Value]) -> None:
        self._make = make

    def __missing__(self, both: int) -> _Value:
        codes = set(divmod(both, 256))
        cards = [DECK[code] for code in sorted(codes) if code < len(DECK)]
        self[both] = self._make(
            hold(*cards) if _HOLD in codes else removal(*cards) if cards else _TALON_MOVES[max(codes)]
        )
        return self[both]

    def of(self, deal: Deal, line: bytes) -> Iterator[_Value]:
        return map(self.__getitem__, memoryview(line.translate(deal.codes + _AFTER_THE_PLACES)).cast("H"))


_MOVES, _TEXTS = _Made(lambda move: move), _Made(str)


def decode_moves(deal: Deal, line: bytes) -> tuple[Move, ...]:
    return tuple(_MOVES.of(deal, line)) if line else ()


def move_texts(deal: Deal, line: bytes) -> list[str]:
    return list(_TEXTS.of(deal, line)) if line else []


def count_moves(line: bytes) -> int:
    return len(line) // 2
