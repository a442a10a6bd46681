"""Which layout some rows of cards are written in. Rows must be the layout's rows, or plainly no rows at all."""

from collections.abc import Sequence
from contextlib import suppress

from solver._errors import InputError, ParseError
from solver._text.output import counted, listed
from solver.pyramid._game.layout import STOCK_SIZE, Layout, layout_named

# So many rows that grow or shrink by one card are no accident of wrapping.
_ROWS_OF_A_SHAPE = 3


def _own_layout(sizes: list[int], ends_in_stock: bool) -> Layout | None:
    """The layout that has these rows, if they have a pyramid or a triangle in them."""
    blocks, tallest, rest = list[str](), 0, sizes
    while rest:
        rising = next((at for at, size in enumerate(rest) if size != at + 1), len(rest))
        if rising > 1 or (rest[0] > 1 and rest[: rest[0]] == list(range(rest[0], 0, -1))):
            height = rising if rising > 1 else rest[0]
            blocks.append(f"pyramid{height}" if rising > 1 else f"triangle{height}")
            tallest = max(tallest, height)
        else:
            height = next((at for at, size in enumerate(rest) if size != rest[0]), len(rest))
            blocks.append(f"piles{rest[0]}x{height}")
        rest = rest[height:]
    while ends_in_stock and blocks and blocks[-1].startswith("piles"):
        blocks.pop()
    with suppress(InputError):
        return layout_named("+".join(blocks)) if tallest >= _ROWS_OF_A_SHAPE else None
    return None


def _misfit(sizes: list[int], wanted: list[int], layout: Layout, own: Layout | None) -> ParseError:
    if own and own.name.startswith("triangle") and len(own.blocks) == 1:
        return ParseError(
            "a triangle with its longest row first has several readings. Give --diagonals if each line is a diagonal, "
            f"or --layout {own.name} if the table narrows downward; or else write it with its apex first"
        )
    row = next((at for at, (size, right) in enumerate(zip(sizes, wanted, strict=False)) if size != right), None)
    if row is None or len(sizes) == 1:
        cause = f"{layout.name} has {counted(len(wanted), 'row')}, and here are rows of {listed(sizes[:12])} places"
    else:
        cause = f"row {row + 1} of {layout.name} has {counted(wanted[row], 'place')}, and this has {sizes[row]}"
    other = f"If the rows are right, give --layout {own.name}" if own else "For another table, give its --layout"
    return ParseError(f"{cause}. Write '.' for each gap, and 'Stock:' before the stock. {other}")


def layout_of(sizes: list[int], layouts: Sequence[Layout], *, has_no_stock: bool, diagonals: bool) -> Layout | None:
    """The first of the `layouts` that the rows fit, or None for cards in dealing order that are only wrapped.

    With `has_no_stock`, all the rows are the layout's. Otherwise the last of them may be the stock.
    """
    own = _own_layout(sizes, not has_no_stock)
    rows_of = {layout: [len(row) for row in (layout.rows[::-1] if diagonals else layout.rows)] for layout in layouts}
    for layout, rows in rows_of.items():
        goes_on = has_no_stock or (own and own.size > layout.size and len(own.blocks) <= len(layout.blocks))
        if sizes == rows or (sizes[: len(rows)] == rows and not goes_on):
            return layout
    wanted = rows_of[layouts[0]]
    # A card in the wrong row, or a row too many, shifts all that follow.
    is_nearly = any(
        len({size for size, right in zip(sizes, rows, strict=False) if size == right}) >= _ROWS_OF_A_SHAPE
        for rows in (wanted, wanted[::-1])
    )
    if not (own or is_nearly):
        for layout in layouts:
            if sum(sizes) == layout.size:
                return layout
        if sizes == [STOCK_SIZE, layouts[0].size]:
            raise ParseError(
                f"{sizes[0]} cards and then {sizes[1]} have two readings, the stock first or the pyramid first: "
                "label them Stock and Pyramid"
            )
        if not has_no_stock:
            return None
    raise _misfit(sizes, wanted, layouts[0], own)
