"""Puts the rows of a deal in the order of the deal, whichever way the pyramid was laid out."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from solver._cards import DECK, RANKS, SUITS, Card
from solver._errors import ParseError
from solver._text.notes import Notes
from solver._text.spelling import Spelled
from solver._text.wording import counted
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS, STOCK_SIZE
from solver.pyramid._reading.found import Order
from solver.pyramid._reading.marks import Mark
from solver.pyramid._reading.rows import Item, Row

APEX_FIRST = [len(row) for row in ROWS]
BASE_FIRST = APEX_FIRST[::-1]
# Items, in runs.
Layout = list[list[Item]]


def joined(runs: Layout) -> list[Item]:
    return [item for run in runs for item in run]


def between(runs: Layout, start: int, end: int) -> Layout:
    starts = accumulate(map(len, runs), initial=0)
    parts = [run[max(start - at, 0) : max(end - at, 0)] for run, at in zip(runs, starts, strict=False)]
    return [part for part in parts if part]


def sizes_of(runs: Layout) -> list[int]:
    return list(map(len, runs))


def suit_giver() -> Callable[[Spelled], Card]:
    """Gives each card without a suit the next one that its rank has not had."""
    unused = {rank: iter(SUITS) for rank in RANKS}
    return lambda card: Card(card.rank, card.suit or next(unused[card.rank]))


def pyramid_of(layouts: Sequence[Layout], order: Order, notes: Notes) -> list[Item]:
    """The 28 places from the apex. Each layout is the same items, in runs of another kind."""
    rows = next((rows for rows in layouts if sizes_of(rows) in (APEX_FIRST, BASE_FIRST)), None)
    if rows is None:
        for runs in layouts:
            refuse_if_nearly_a_triangle(sizes_of(runs))
        shape = BASE_FIRST if order.diagonals else APEX_FIRST
        rows = [joined(layouts[0])[end - size : end] for size, end in zip(shape, accumulate(shape), strict=True)]
    if order.diagonals:
        diagonals = sorted(rows, key=len, reverse=True)
        return [diagonals[column][row - column] for row in range(len(ROWS)) for column in range(row + 1)]
    if sizes_of(rows) == BASE_FIRST:
        notes("the triangle has its longest row first, so it was turned over; if those are diagonals, add --diagonals")
    return joined(sorted(rows, key=len))


def refuse_if_nearly_a_triangle(sizes: list[int]) -> None:
    """A card in the wrong row shifts all that follow, and would give another deal without a word."""
    for shape in (APEX_FIRST, BASE_FIRST):
        right = [size == wanted for size, wanted in zip(sizes, shape, strict=False)]
        shifted = sizes[: len(shape) - 1] == shape[1:]
        if len(sizes) >= len(shape) - 1 and (sum(right) >= 3 or shifted) and not all(right):
            row = right.index(False)
            raise ParseError(f"row {row + 1} of the triangle has {counted(sizes[row], 'card')}, and needs {shape[row]}")
    breaks = set(accumulate(sizes))
    if len(breaks.intersection(accumulate(BASE_FIRST))) > 4 and not breaks.issuperset(accumulate(APEX_FIRST)):
        raise ParseError("these rows have two readings, the apex first or the base first: put each row on one line")


def layouts_of(rows: Sequence[Row]) -> list[Layout]:
    """The cards by lines, and by the runs within lines."""
    runs = ([item for item in part if not item.is_gap] for row in rows for part in row.parts if isinstance(part, list))
    return [[row.items for row in rows if row.items], [run for run in runs if run]]


def _cards_before(rows: Sequence[Row], pile: str) -> int | None:
    total, found = 0, None
    for part in (part for row in rows for part in row.parts):
        if not isinstance(part, Mark):
            total += sum(not item.is_gap for item in part)
        elif part.kind == pile:
            found = total
    return found


def stock_comes_first(rows: Sequence[Row]) -> bool:
    stock_at, pyramid_at, layouts = _cards_before(rows, "stock"), _cards_before(rows, "pyramid"), layouts_of(rows)
    # "Deck" or "Pyramid" at the very top may as well name the whole deal, so neither says anything alone.
    if stock_at not in (None, 0, PYRAMID_SIZE, len(DECK)):
        raise ParseError(f"the stock begins after {stock_at} cards, but the pyramid has {PYRAMID_SIZE}")
    if pyramid_at not in (None, 0, STOCK_SIZE, len(DECK)):
        raise ParseError(f"the pyramid begins after {pyramid_at} cards, but the stock has {STOCK_SIZE}")
    if stock_at == PYRAMID_SIZE or pyramid_at == STOCK_SIZE:
        return pyramid_at == STOCK_SIZE
    if any(sizes_of(between(runs, STOCK_SIZE, len(DECK))) in (APEX_FIRST, BASE_FIRST) for runs in layouts):
        return True
    if [STOCK_SIZE, PYRAMID_SIZE] in map(sizes_of, layouts):
        if stock_at == 0:
            return True
        raise ParseError(
            f"{STOCK_SIZE} cards and then {PYRAMID_SIZE} have two readings, the stock first or the pyramid first: "
            "label them Stock and Pyramid"
        )
    return False


def deal_order(rows: Sequence[Row], order: Order, notes: Notes) -> list[Item]:
    layouts = layouts_of(rows)
    start = STOCK_SIZE if stock_comes_first(rows) else 0
    items = joined(layouts[0])
    stock = items[:start] + items[start + PYRAMID_SIZE :]
    pyramid = pyramid_of([between(runs, start, start + PYRAMID_SIZE) for runs in layouts], order, notes)
    return pyramid + (stock[::-1] if order.stock_top_last else stock)
