"""Where the cards of a deal lie. A place is a card's index in the deal."""

import re
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from solver._cards import DECK, KING
from solver._errors import InputError
from solver._text.output import quoted

PAIR_SUM = KING
_NAMED = re.compile(r"(pyramid|triangle)([0-9]{1,9})|piles([0-9]{1,9})[x×]([0-9]{1,9})")
_WIDEST_PICTURE = 4 * len(DECK)
# For each row, where each of its cards begins, in half cards from the left.
Columns = tuple[tuple[int, ...], ...]


class Block(NamedTuple):
    name: str
    columns: Columns

    @property
    def is_reserve(self) -> bool:
        return self.name.startswith("piles")


class Layout:
    """The slots that a deal fills before its stock. Its `rows` are those of all its blocks, in dealing order."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.name = "+".join(block.name for block in blocks)
        self.columns = tuple(row for block in blocks for row in block.columns)
        self.rows = tuple(range(*ends) for ends in pairwise(accumulate(map(len, self.columns), initial=0)))
        self.size = self.rows[-1].stop
        # For each slot, the slots that lie on it: those of the block's next row that overlap it.
        covers, pyramids = list[tuple[int, ...]](), list[int]()
        for block in blocks:
            for row, below in pairwise((*block.columns, ())):
                start, places_below = len(covers), list(enumerate(below, len(covers) + len(row)))
                covers += [tuple(place for place, other in places_below if abs(other - own) <= 1) for own in row]
                pyramids += () if block.is_reserve else range(start, len(covers))
        self.covers = tuple(covers)
        # The slots that the goal "pyramid" needs.
        self.pyramids = frozenset(pyramids)

    def __reduce__(self) -> tuple[object, ...]:
        return layout_named, (self.name,)

    @cached_property
    def beneath(self) -> tuple[frozenset[int], ...]:
        """For each slot, every slot that must be empty before it is open."""
        found: dict[int, frozenset[int]] = {}
        for place in reversed(range(self.size)):
            found[place] = frozenset(self.covers[place]).union(*map(found.__getitem__, self.covers[place]))
        return tuple(found[place] for place in range(self.size))

    def where(self, place: int) -> str:
        number, row = next((number, row) for number, row in enumerate(self.rows, 1) if place in row)
        return f"row {number}, card {place - row.start + 1}"


def _pyramid(height: int) -> Columns:
    return tuple(tuple(range(height - 1 - row, height + row, 2)) for row in range(height))


def _named_block(found: re.Match[str]) -> Block:
    # Anything larger than the deck is refused, so it need not be laid out.
    size, *depth = (min(int(number), len(DECK) + 1) for number in found.groups()[1:] if number)
    if 0 in (size, *depth):
        raise InputError(f"the layout's block {found[0]} has no cards")
    if depth:
        return Block(f"piles{size}x{depth[0]}", (tuple(range(0, 2 * size, 2)),) * depth[0])
    return Block(f"{found[1]}{size}", _pyramid(size) if found[1] == "pyramid" else _pyramid(size)[::-1])


def _picture_row(number: int, text: str, blanks: str) -> tuple[int, ...]:
    faults = {
        f"[^x{blanks}]": "a picture has only 'x' for a slot, and '.' or in a file a space for half a card of nothing",
        "(?<=x)x": "two slots touch, and a card is two characters wide: write 'x.x'",
        f"^[{blanks}]*$": "the row has no slot",
        f"(?<=.{{{_WIDEST_PICTURE}}})x": f"a picture may be {_WIDEST_PICTURE} characters wide",
    }
    for pattern, cause in faults.items():
        if found := re.search(pattern, text):
            raise InputError(f"the layout's picture, row {number}, column {found.start() + 1}: {cause}")
    return tuple(column for column, mark in enumerate(text) if mark == "x")


def _picture(text: str) -> Block:
    """One that is a pyramid or a triangle gets that name, so that it is the same game in every way."""
    is_in_lines = "\n" in text or "/" not in text
    rows = re.split("[\n/]", re.sub(r"\A\s*\n", "", text).rstrip())[: len(DECK) + 1]
    columns = tuple(_picture_row(number, row, ". " if is_in_lines else ".") for number, row in enumerate(rows, 1))
    margin, pyramid = min(row[0] for row in columns), _pyramid(len(columns))
    shifted = tuple(tuple(column - margin for column in row) for row in columns)
    if shifted in (pyramid, pyramid[::-1]):
        return Block(f"{'pyramid' if shifted == pyramid else 'triangle'}{len(columns)}", shifted)
    return Block("/".join(row.replace(" ", ".").rstrip(".") for row in rows), columns)


def _block(text: str) -> Block:
    if found := _NAMED.fullmatch(text.strip(" _\n")):
        return _named_block(found)
    if not re.search(r"[/\n]|^[. ]*x", text):
        raise InputError(
            f"the layout has the unknown block {quoted(text)}: a block is such as pyramid7, triangle7, piles8x3 or the "
            "picture .x/x.x, and + joins them"
        )
    return _picture(text)


@lru_cache(maxsize=1024)
def layout_named(name: str) -> Layout:
    blocks: list[Block] = []
    for text in re.split(r"(?:(?<! ) ++)?\+ *+", name.lower().replace("\r\n", "\n").lstrip("\ufeff")):
        blocks.append(_block(text))
        if sum(len(row) for block in blocks for row in block.columns) > len(DECK):
            raise InputError(f"the layout {quoted(name)} has more slots than the deck's {len(DECK)} cards")
    return Layout(blocks)


# The pyramid of the standard table.
PYRAMID = layout_named("pyramid7")
ROWS, PYRAMID_SIZE = PYRAMID.rows, PYRAMID.size
STOCK_SIZE = len(DECK) - PYRAMID_SIZE
