"""What a Position and a View share: finding a card, taking moves as text, and being shown."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from solver._cards import Card
from solver._text.output import counted
from solver.pyramid._game.moves import DRAW, Move
from solver.pyramid._game.rules import UNLIMITED, Rules
from solver.pyramid._game.text import pile_lines, row_lines, with_row_numbers

UNLESS_AUTO_DEALT = "unless Auto deal already has"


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
        layout, slots = self.rules.geometry, [card for row in self.rows for card in row]
        lines = row_lines(layout, slots, name, width, self.face_down_places)
        if not self.rules.has_standard_table:
            lines = with_row_numbers(layout, lines)
        for pile, cards in self.named_piles.items():
            lines += pile_lines("Cell:" if pile == "cell" else f"{pile.capitalize()}, top first:", cards, name)
        if self.cell:
            lines[-1] += f" ({self.cell_origin})"
        # The cards that are gone tell which the unseen ones are.
        if self.removed and (self.face_down_places or any(None in pile for pile in self.named_piles.values())):
            lines += pile_lines("Gone:", sorted(self.removed), name)
        recycles = UNLIMITED if self.recycles_left is None else self.recycles_left
        return "\n".join([*lines, f"Rules: {self.rules}", f"Cards left: {self.cards_left}. Recycles left: {recycles}."])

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
