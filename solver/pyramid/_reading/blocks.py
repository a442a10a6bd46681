"""Tells where the rows of one entry end and those of the next begin."""

from itertools import accumulate

from solver._cards import DECK
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS, STOCK_SIZE
from solver.pyramid._reading.assembly import has_gaps, shows_play
from solver.pyramid._reading.marks import PILES
from solver.pyramid._reading.order import APEX_FIRST, BASE_FIRST
from solver.pyramid._reading.piles import FACTS
from solver.pyramid._reading.rows import Item, Row

# The numbers of cards after which a deal may go on past a blank line.
_PAUSES = {*accumulate(APEX_FIRST), *accumulate(BASE_FIRST), STOCK_SIZE}
# A row this long is a deal of its own, not the rest of another.
_NEARLY_A_DEAL = 40


def _headings(row: Row) -> set[str]:
    return {FACTS.get(mark.kind, mark.kind) for mark in row.marks if mark.kind in PILES or mark.kind in FACTS}


class Block:
    """The rows of one entry, and the title above them with its line."""

    def __init__(self, rows: list[Row] | None = None) -> None:
        self.rows: list[Row] = []
        self.title: tuple[int, str] | None = None
        self.size = self.places = 0
        self.in_play = self.has_gaps = False
        self._headings: set[str] = set()
        self._always_spaced = True
        for row in rows or ():
            self.add(row)

    @property
    def is_whole_deal(self) -> bool:
        return self.size >= len(DECK) and not self.in_play

    @property
    def is_table(self) -> bool:
        return self.in_play or (self.has_gaps and not self.is_whole_deal)

    @property
    def is_complete(self) -> bool:
        """Whether it can be answered without waiting for another line."""
        if not self.is_table:
            states_an_order = any(mark.kind.startswith("top") for row in self.rows for mark in row.marks)
            return self.is_whole_deal and not self._may_end_with_an_apex and not states_an_order
        needed = {"stock", "waste", "recycles", "gone" if any(item.unseen for item in self._items) else "stock"}
        return self._headings >= needed and self.places >= PYRAMID_SIZE and not self.rows[-1].places

    @property
    def has_its_piles(self) -> bool:
        return self.is_table and self.places >= PYRAMID_SIZE and self._headings >= {"stock", "waste"}

    @property
    def _items(self) -> list[Item]:
        return [item for row in self.rows for item in row.items]

    @property
    def _may_end_with_an_apex(self) -> bool:
        """A lone card after a long row ends this deal, or else begins the next after a deal that lacks it."""
        return len(self.rows) > 1 and len(self.rows[-1].items) == 1 and len(self.rows[-2].items) > len(ROWS)

    def add(self, row: Row, after_gap: bool = False) -> None:
        if row.items:
            self._always_spaced &= after_gap or not self.size
        self.rows.append(row)
        self.size, self.places = self.size + len(row.items), self.places + len(row.places)
        self.in_play, self.has_gaps = self.in_play or shows_play(row), self.has_gaps or has_gaps(row)
        self._headings |= _headings(row)

    def rows_of_the_next(self, row: Row, after_gap: bool) -> int | None:
        """None if the row goes on with this entry. Otherwise, how many of the last rows begin the next with it."""
        if not self.places:
            return None
        if self.is_whole_deal:
            if (shows_play(row) or _headings(row) == {"rules"}) and not (after_gap and row.items):
                return 0 if after_gap and _headings(row) == {"rules"} else None
            return int(len(row.items) == 2 and self._may_end_with_an_apex and not row.marks)
        if self.is_table or shows_play(row) or has_gaps(row):
            return self._rows_of_the_next_table(row, after_gap)
        return None if not row.items or self._goes_on_with(row.items, after_gap) else self._labels_at_the_end()

    def _labels_at_the_end(self) -> int:
        return next(count for count, row in enumerate(reversed(self.rows)) if row.places or shows_play(row))

    def _goes_on_with(self, items: list[Item], after_gap: bool) -> bool:
        if len(items) >= _NEARLY_A_DEAL:
            return self.size + len(items) == len(DECK) and not after_gap and not self._repeats(items)
        if after_gap and not (self.size in _PAUSES or (self._always_spaced and self.size < _NEARLY_A_DEAL)):
            return False
        # Near the end of a deal, a card that it already has begins the next triangle.
        last = next(row for row in reversed(self.rows) if row.items)
        after_a_stock = self.size >= _NEARLY_A_DEAL and len(last.items) > len(ROWS)
        return not (after_a_stock and len(items) in (1, len(ROWS)) and self._repeats(items[:1]))

    def _rows_of_the_next_table(self, row: Row, after_gap: bool) -> int | None:
        repeated = _headings(row) & self._headings
        has_all = self.places >= PYRAMID_SIZE and self._headings & {"stock", "waste"}
        if "pyramid" in _headings(row) and self._has_a_triangle(self.rows):
            return 0
        if (repeated and (after_gap or has_all) and not self._goes_on_a_pile(row)) or len(row.items) >= _NEARLY_A_DEAL:
            return 0
        # A triangle may look like the end of a wrapped pile until its last row.
        earlier, last = self.rows[: 1 - len(ROWS)], [*self.rows[1 - len(ROWS) :], row]
        if self._has_a_triangle(last) and (self._has_a_triangle(earlier) or Block(earlier)._has_a_named_pyramid):
            return len(ROWS) - 1
        return None

    def _goes_on_a_pile(self, row: Row) -> bool:
        """A pile that is wrapped may have its name on each line."""
        names_one_pile = _headings(row) in ({"stock"}, {"waste"}, {"gone"})
        return (
            names_one_pile
            and bool(row.items)
            and _headings(row) == _headings(self.rows[-1])
            and not self._repeats(row.items)
        )

    @property
    def _has_a_named_pyramid(self) -> bool:
        return "pyramid" in self._headings and self.places >= PYRAMID_SIZE

    @staticmethod
    def _has_a_triangle(rows: list[Row]) -> bool:
        sizes = [len(row.places) for row in rows if not _headings(row) - {"pyramid"}]
        return any(sizes[start : start + len(ROWS)] in (APEX_FIRST, BASE_FIRST) for start in range(len(sizes)))

    def _repeats(self, items: list[Item]) -> bool:
        seen = {item.card for item in self._items if item.card and item.card.suit}
        return any(item.card in seen for item in items)
