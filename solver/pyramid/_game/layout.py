"""Where the cards of a deal lie. A place is a card's index in the deal."""

import math
import re
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from solver._cards import DECK, KING
from solver._errors import InputError
from solver._text.output import quoted

PAIR_SUM = KING
_BLOCK = re.compile(r"(pyramid|triangle)([0-9]{1,9})|piles([0-9]{1,9})[x×]([0-9]{1,9})")
# For each kind of block, the columns of the next row that cover a card, counted from its own.
_COVERING_COLUMNS = {"pyramid": (0, 1), "triangle": (-1, 0), "piles": (0,)}


class Block(NamedTuple):
    """`kind` is "pyramid", "triangle" or "piles", and `rows` has the places of each row."""

    kind: str
    rows: tuple[range, ...]

    @property
    def width(self) -> int:
        return max(map(len, self.rows))

    @property
    def total_shapes(self) -> int:
        size = len(self.rows) + 1
        # For a pyramid or a triangle it is a Catalan number.
        return int(size**self.width) if self.kind == "piles" else math.comb(2 * size, size) // (size + 1)

    def __str__(self) -> str:
        return f"piles{self.width}x{len(self.rows)}" if self.kind == "piles" else f"{self.kind}{self.width}"


class Layout:
    """The slots that a deal fills before its stock. Its `rows` are those of all its blocks, in dealing order."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.name = "+".join(map(str, blocks))
        self.rows = tuple(row for block in blocks for row in block.rows)
        self.size = self.rows[-1].stop
        # For each slot, the slots that lie on it.
        self.covers = tuple(
            tuple(below[column + step] for step in _COVERING_COLUMNS[block.kind] if 0 <= column + step < len(below))
            for block in blocks
            for row, below in pairwise((*block.rows, range(0)))
            for column in range(len(row))
        )
        # Piles are a reserve, which the goal "pyramid" does not need.
        self.pyramids = frozenset(
            place for block in blocks if block.kind != "piles" for row in block.rows for place in row
        )

    def __reduce__(self) -> tuple[object, ...]:
        return layout_named, (self.name,)

    @cached_property
    def beneath(self) -> tuple[frozenset[int], ...]:
        """For each slot, every slot that must be empty before it is open."""
        found: dict[int, frozenset[int]] = {}
        for place in reversed(range(self.size)):
            found[place] = frozenset(self.covers[place]).union(*map(found.__getitem__, self.covers[place]))
        return tuple(found[place] for place in range(self.size))

    def total_shapes(self, places: frozenset[int]) -> int:
        """How many sets of cards can remain of the blocks at these places."""
        return math.prod(block.total_shapes for block in self.blocks if block.rows[0].start in places)

    def where(self, place: int) -> str:
        number, row = next((number, row) for number, row in enumerate(self.rows, 1) if place in row)
        return f"row {number}, card {place - row.start + 1}"


def _row_sizes(text: str) -> tuple[str, list[int]]:
    found = _BLOCK.fullmatch(text)
    if not found:
        raise InputError(
            f"the layout has the unknown block {quoted(text)}: a block is such as pyramid7, triangle7 or piles8x3, "
            "and + joins them"
        )
    # Anything larger than the deck is refused, so it need not be laid out.
    first, *second = (min(int(number), len(DECK) + 1) for number in found.groups()[1:] if number)
    if 0 in (first, *second):
        raise InputError(f"the layout's block {text} has no cards")
    sizes = [first] * second[0] if second else sorted(range(1, first + 1), reverse=found[1] == "triangle")
    return found[1] or "piles", sizes


@lru_cache
def layout_named(name: str) -> Layout:
    blocks, size = [], 0
    for text in name.lower().split("+"):
        kind, sizes = _row_sizes(text.strip(" _"))
        blocks.append(Block(kind, tuple(range(*ends) for ends in pairwise(accumulate(sizes, initial=size)))))
        size += sum(sizes)
        if size > len(DECK):
            raise InputError(f"the layout {quoted(name)} has more slots than the deck's {len(DECK)} cards")
    return Layout(blocks)


# The pyramid of the standard table.
PYRAMID = layout_named("pyramid7")
ROWS, PYRAMID_SIZE = PYRAMID.rows, PYRAMID.size
ROW_SIZES = tuple(map(len, ROWS))
STOCK_SIZE = len(DECK) - PYRAMID_SIZE
