"""Where the cards of a game lie, and the names of those places."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from solver._cards import Card
from solver.pyramid._game.moves import DRAW, Move
from solver.pyramid._game.rules import Rules

UNLESS_AUTO_DEALT = "unless Auto deal already has"


class Location(NamedTuple):
    """`part` is a pile's name or a row's number. `number` counts from the row's left or the pile's top, from 1."""

    part: str | int
    number: int


def waste_names(wastes: int) -> list[str]:
    return ["waste"] if wastes == 1 else [f"waste {number}" for number in range(1, wastes + 1)]


def with_article(pile: str) -> str:
    return pile if pile[-1].isdigit() else f"the {pile}"


class Spread:
    """The cards as they lie, whether in a Position or in a View."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def rules(self) -> Rules: ...
        @property
        def rows(self) -> tuple[tuple[Card | None, ...], ...]: ...
        @property
        def stock(self) -> tuple[Card | None, ...]: ...
        @property
        def wastes(self) -> tuple[tuple[Card | None, ...], ...]: ...
        @property
        def cell(self) -> Card | None: ...
        @property
        def cell_origin(self) -> str | None: ...
        @property
        def removed(self) -> frozenset[Card]: ...
        @property
        def recycles_left(self) -> int | None: ...
        @property
        def cards_left(self) -> int: ...
        def play(self, move: Move | str) -> Self: ...
        def legal_moves(self) -> list[Move]: ...
        def move_at(self, places: Sequence[int]) -> Move: ...

    @property
    def face_down_places(self) -> frozenset[int]:
        """The places of the layout whose cards are unseen."""
        return frozenset()

    @property
    def named_piles(self) -> dict[str, tuple[Card | None, ...]]:
        """The stock, each waste and any cell, by name and with the top card first."""
        names = waste_names(self.rules.wastes)
        wastes = {name: waste[::-1] for name, waste in zip(names, self.wastes, strict=True)}
        cell = {"cell": (self.cell,) if self.cell else ()} if self.rules.cells else {}
        return {"stock": self.stock, **wastes, **cell}

    def locate(self, card: Card) -> Location | None:
        """None for a card that is gone or unseen."""
        for part, cards in self.named_piles.items():
            if card in cards:
                return Location(part, cards.index(card) + 1)
        rows = enumerate(self.rows, 1)
        return next((Location(number, row.index(card) + 1) for number, row in rows if card in row), None)

    def is_auto_dealt(self, move: Move) -> bool:
        """Whether PySolFC makes this move by itself: by default it draws whenever its one waste is empty."""
        return move.kind == "draw" and self.rules.is_pysol and self.wastes == ((),)

    def describe_draws(self, times: int) -> str:
        if self.is_auto_dealt(DRAW):
            return f"Draw, {UNLESS_AUTO_DEALT}"
        return "Draw" if times == 1 else f"Draw {times} times"
