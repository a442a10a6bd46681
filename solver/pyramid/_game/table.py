"""What a Position and a View share: finding a card, taking moves as text, and being shown."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, Self

from solver._cards import Card
from solver._text.output import counted
from solver.pyramid._game.moves import Move
from solver.pyramid._game.rules import Rules


class Location(NamedTuple):
    """`part` is a pile's name or a row's number. `number` counts from the row's left or the pile's top, from 1."""

    part: str | int
    number: int


def waste_names(wastes: int) -> list[str]:
    return ["waste"] if wastes == 1 else [f"waste {number}" for number in range(1, wastes + 1)]


def with_article(pile: str) -> str:
    return pile if pile[-1].isdigit() else f"the {pile}"


class Table:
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
        def cards_left(self) -> int: ...
        def play(self, move: Move | str) -> Self: ...
        def legal_moves(self) -> list[Move]: ...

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

    def _play_text(self, text: str) -> Self:
        from solver.pyramid._reading.moves import after_text

        return after_text(self, text)

    def follow(self, moves: str, *, any_suits: bool = False) -> Iterator[tuple[Move, Self]]:
        """Each move of a text, with the table after it. It raises IllegalMoveError on reaching an illegal one.

        `any_suits` is for a deal whose suits were filled in: unless the moves fit those, they go by ranks and places.
        """
        from solver.pyramid._reading.moves import follow

        return follow(self, moves, numbered=True, any_suits=any_suits)

    def to_text(self, name: Callable[[Card], str] = str, width: int = 2) -> str:
        """The table, on several lines, with ?? for an unseen card. `name` writes each other, in `width` columns."""
        from solver.pyramid._display.text import position_text

        return position_text(self, name, width)  # type: ignore[arg-type]

    def to_svg(self, caption: str | None = None, next_move: Move | None = None) -> str:
        """A picture of the table, with any unseen cards face down and the cards of `next_move` marked."""
        from solver.pyramid._display.svg import table_svg

        caption = f"{counted(self.cards_left, 'card')} left" if caption is None else caption
        return table_svg(
            self.rules.geometry, self.rows, self.named_piles, caption, next_move, face_down=self.face_down_places
        )

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str:
        return self.to_svg()
