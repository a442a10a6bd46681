"""Puts rows of cards together into deals, whichever way the pyramid was laid out."""

from itertools import accumulate

from solver._cards import DECK, RANKS, SUITS, Card
from solver._errors import ParseError
from solver._text.spelling import Spelled
from solver._text.wording import counted
from solver.pyramid._game.deck import deck_fault
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS, STOCK_SIZE
from solver.pyramid._reading.found import Found
from solver.pyramid._reading.rows import Item, Row

_APEX_FIRST = [len(row) for row in ROWS]
_BASE_FIRST = _APEX_FIRST[::-1]
# The numbers of cards after which a deal may go on past a blank line.
_PAUSES = {*accumulate(_APEX_FIRST), *accumulate(_BASE_FIRST), STOCK_SIZE}
# A row this long is a deal of its own, not the rest of another.
_NEARLY_A_DEAL = 40


def _joined(runs: list[list[Item]]) -> list[Item]:
    return [item for run in runs for item in run]


def _between(runs: list[list[Item]], start: int, end: int) -> list[list[Item]]:
    starts = accumulate(map(len, runs), initial=0)
    parts = [run[max(start - at, 0) : max(end - at, 0)] for run, at in zip(runs, starts, strict=False)]
    return [part for part in parts if part]


def with_suits(cards: list[Spelled]) -> tuple[Card, ...]:
    unused = {rank: iter(SUITS) for rank in RANKS}
    return tuple(Card(card.rank, card.suit or next(unused[card.rank])) for card in cards)


def _sizes(runs: list[list[Item]]) -> list[int]:
    return list(map(len, runs))


class Block:
    """The rows of one deal."""

    def __init__(self, title: str | None = None) -> None:
        self.rows: list[Row] = []
        self.size = 0
        self.title = title
        self._stock_at: int | None = None
        self._pyramid_at: int | None = None
        self._always_spaced = True

    @property
    def is_full(self) -> bool:
        return self.size >= len(DECK)

    @property
    def may_end_with_an_apex(self) -> bool:
        """A lone card after a long row ends this deal, or else begins the next after a deal that lacks it."""
        return len(self.rows) > 1 and len(self.rows[-1].items) == 1 and len(self.rows[-2].items) > len(ROWS)

    def pop(self) -> Row:
        self.size -= len(self.rows[-1].items)
        return self.rows.pop()

    def goes_on_with(self, row: Row, after_gap: bool) -> bool:
        items = row.items
        if not self.rows:
            return True
        if len(items) >= _NEARLY_A_DEAL:
            return self.size + len(items) == len(DECK) and not after_gap and not self._repeats(items)
        if after_gap and not (self.size in _PAUSES or (self._always_spaced and self.size < _NEARLY_A_DEAL)):
            return False
        # Near the end of a deal, a card that it already has begins the next triangle.
        after_a_stock = self.size >= _NEARLY_A_DEAL and len(self.rows[-1].items) > len(ROWS)
        return not (after_a_stock and len(items) in (1, len(ROWS)) and self._repeats(items[:1]))

    def _repeats(self, items: list[Item]) -> bool:
        seen = {item.card for row in self.rows for item in row.items if item.card and item.card.suit}
        return any(item.card in seen for item in items)

    def add(self, row: Row, after_gap: bool = False) -> None:
        """A row without cards may still carry a label."""
        if row.stock_at is not None:
            self._stock_at = self.size + row.stock_at
        if row.pyramid_at is not None:
            self._pyramid_at = self.size + row.pyramid_at
        if row.groups:
            self._always_spaced &= after_gap or not self.rows
            self.rows.append(row)
            self.size += len(row.items)

    def found(self) -> Found:
        first, last = self.rows[0], self.rows[-1]
        found = Found(first.line, name=first.name or (self.title if len(self.rows) > 1 else None))
        items = _joined([row.items for row in self.rows])

        def place(index: int) -> str:
            return f"card {index + 1}" + f" on line {items[index].line}" * (first is not last)

        for index, item in enumerate(items):
            if item.fault:
                found.fault = f"line {item.line}, card {index + 1}: {item.fault}"
                return found
        try:
            if fault := deck_fault([item.card for item in items if item.card], place):
                raise ParseError(fault)
            cards = [item.card for item in self._in_deal_order() if item.card]
            found.cards, found.suits_filled_in = with_suits(cards), not cards[0].suit
        except ParseError as error:
            found.fault = f"line {first.line}: {error}" if first is last else f"lines {first.line}-{last.line}: {error}"
        return found

    def _in_deal_order(self) -> list[Item]:
        layouts = [[row.items for row in self.rows], [group for row in self.rows for group in row.groups]]
        start = STOCK_SIZE if self._stock_comes_first(layouts) else 0
        items = _joined(layouts[0])
        stock = items[:start] + items[start + PYRAMID_SIZE :]
        pyramids = [_between(runs, start, start + PYRAMID_SIZE) for runs in layouts]
        for rows in pyramids:
            if _sizes(rows) in (_APEX_FIRST, _BASE_FIRST):
                return _joined(sorted(rows, key=len)) + stock
        for sizes in map(_sizes, pyramids):
            _refuse_if_nearly_a_triangle(sizes)
        return _joined(pyramids[0]) + stock

    def _stock_comes_first(self, layouts: list[list[list[Item]]]) -> bool:
        # "Deck" or "Pyramid" at the very top may as well name the whole deal, so neither says anything alone.
        if self._stock_at not in (None, 0, PYRAMID_SIZE, len(DECK)):
            raise ParseError(f"the stock begins after {self._stock_at} cards, but the pyramid has {PYRAMID_SIZE}")
        if self._pyramid_at not in (None, 0, STOCK_SIZE, len(DECK)):
            raise ParseError(f"the pyramid begins after {self._pyramid_at} cards, but the stock has {STOCK_SIZE}")
        if self._stock_at == PYRAMID_SIZE or self._pyramid_at == STOCK_SIZE:
            return self._pyramid_at == STOCK_SIZE
        for runs in layouts:
            if _sizes(_between(runs, STOCK_SIZE, len(DECK))) in (_APEX_FIRST, _BASE_FIRST):
                return True
        if [STOCK_SIZE, PYRAMID_SIZE] in map(_sizes, layouts):
            if self._stock_at == 0:
                return True
            raise ParseError(
                f"{STOCK_SIZE} cards and then {PYRAMID_SIZE} have two readings, the stock first or the pyramid first: "
                "label them Stock and Pyramid"
            )
        return False


def _refuse_if_nearly_a_triangle(sizes: list[int]) -> None:
    """A card in the wrong row shifts all that follow, and would give another deal without a word."""
    for shape in (_APEX_FIRST, _BASE_FIRST):
        right = [size == wanted for size, wanted in zip(sizes, shape, strict=False)]
        shifted = sizes[: len(shape) - 1] == shape[1:]
        if len(sizes) >= len(shape) - 1 and (sum(right) >= 3 or shifted) and not all(right):
            row = right.index(False)
            raise ParseError(f"row {row + 1} of the triangle has {counted(sizes[row], 'card')}, and needs {shape[row]}")
    breaks = set(accumulate(sizes))
    if len(breaks.intersection(accumulate(_BASE_FIRST))) > 4 and not breaks.issuperset(accumulate(_APEX_FIRST)):
        raise ParseError("these rows have two readings, the apex first or the base first: put each row on one line")
