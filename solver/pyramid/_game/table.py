"""What a Position and a View share: taking moves as text, and being shown."""

from collections.abc import Callable, Iterator
from typing import Self

from solver._cards import Card
from solver._text.output import counted
from solver.pyramid._game.following import follow
from solver.pyramid._game.moves import Move
from solver.pyramid._game.rules import UNLIMITED
from solver.pyramid._game.spread import Spread
from solver.pyramid._game.text import pile_lines, row_lines, with_row_numbers


class Table(Spread):
    __slots__ = ()

    def follow(self, moves: str, *, any_suits: bool = False) -> Iterator[tuple[Move, Self]]:
        """Each move of a text, with the table after it. It raises IllegalMoveError on reaching an illegal one.

        `any_suits` is for a deal whose suits were filled in: unless the moves fit those, they go by ranks and places.
        """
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
