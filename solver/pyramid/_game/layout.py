"""Where the cards of a deal lie, and the points for clearing them. A place is a card's index in the deal."""

from functools import cache

from solver._cards import DECK, KING

ROWS = tuple(range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2) for row in range(7))
ROW_SIZES = tuple(map(len, ROWS))
PYRAMID_SIZE = ROWS[-1].stop
STOCK_SIZE = len(DECK) - PYRAMID_SIZE
PAIR_SUM = KING
ROW_NUMBERS = tuple(number for number, row in enumerate(ROWS, 1) for _ in row)
# The two places that cover each place of the pyramid.
COVERS = tuple(
    (place + number, place + number + 1) if number < len(ROWS) else () for place, number in enumerate(ROW_NUMBERS)
)


@cache
def beneath(place: int) -> frozenset[int]:
    """Every place that must be empty before this one is open."""
    return frozenset(lower for cover in COVERS[place] for lower in (cover, *beneath(cover)))


POINTS_PER_REMOVAL = 5
# For emptying each row, from the apex.
ROW_BONUSES = (500, 250, 150, 100, 75, 50, 25)
