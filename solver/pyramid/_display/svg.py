"""Draws the table as SVG."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from solver._cards import DECK, Card
from solver._text import svg
from solver.pyramid._game.layout import Layout
from solver.pyramid._game.moves import DRAW, RECYCLE, Move

_Cards = Sequence[Card | None]
_LEAST_WIDTH, _MARGIN, _TOP, _LETTER_WIDTH = 384, 13, 32, 6
_COLUMN_STEP, _ROW_STEP, _BLOCK_GAP = 51, 30, 10
# A longer row of piles goes on below, so that the cards can still be read on a phone.
_MOST_COLUMNS = 9
_PILE_COLUMNS, _PILE_STEP, _PILE_ROW_STEP, _HEADING = 12, 30, 46, 24


def slots_of(layout: Layout) -> Iterator[tuple[int, float, float]]:
    """Each place, with the distance of its card's middle from the picture's, and its top, in drawing order."""
    y, rows = _TOP, iter(layout.rows)
    for block in layout.blocks:
        slots = [
            (place, column, number)
            for number, columns in enumerate(block.columns)
            for place, column in zip(next(rows), columns, strict=True)
        ]
        parts: dict[int, list[tuple[int, int, int]]] = {}
        for slot in slots:
            parts.setdefault(slot[1] // 2 // _MOST_COLUMNS if block.is_reserve else 0, []).append(slot)
        for part in parts.values():
            middle = (min(column for _, column, _ in part) + max(column for _, column, _ in part)) / 2
            for place, column, number in part:
                yield place, (column - middle) * _COLUMN_STEP / 2, y + number * _ROW_STEP
            y += (len(block.columns) - 1) * _ROW_STEP + svg.LARGE[1] + _BLOCK_GAP


def table_svg(
    layout: Layout,
    rows: Sequence[_Cards],
    piles: Mapping[str, _Cards],
    caption: str,
    next_move: Move | None = None,
    marked: Sequence[Card] = (),
    face_down: Collection[int] = (),
) -> str:
    """`piles` has the stock, each waste and any cell, with the top card first."""
    marked = next_move.cards if next_move else marked
    slots, cards = list(slots_of(layout)), [card for row in rows for card in row]
    width = max(_LEAST_WIDTH, round(2 * max(x for _, x, _ in slots)) + svg.LARGE[0] + 2 * _MARGIN)
    # The picture's title has the whole caption.
    room = (width - 2 * _MARGIN) // _LETTER_WIDTH
    parts = [svg.label(_MARGIN, 21, caption if len(caption) <= room else f"{caption[: room - 1]}…")]
    for place, x, top in slots:
        left = (width - svg.LARGE[0]) / 2 + x
        if card := cards[place]:
            parts.append(svg.card(left, top, *card, marked=card in marked, size=svg.LARGE))
        elif place in face_down:
            parts.append(svg.card_back(left, top, svg.LARGE))
    y = slots[-1][2] + svg.LARGE[1] - 2
    stock_size = len(DECK) - layout.size
    piles = {name: pile for name, pile in piles.items() if stock_size or name == "cell"}
    # The height is that of the fullest piles, so that the picture keeps its size through a game.
    most_rows = min(stock_size, (stock_size + (_PILE_COLUMNS - 1) * (len(piles) - ("cell" in piles))) // _PILE_COLUMNS)
    height = y + len(piles) * _HEADING + (most_rows + ("cell" in piles)) * _PILE_ROW_STEP + (8 if piles else 16)
    for name, pile in piles.items():
        is_next = next_move in ([DRAW] if name == "stock" else [RECYCLE] if name != "cell" else [])
        heading = name.capitalize() + (": empty" if not pile else "" if name == "cell" else ", top card first")
        y += _HEADING
        parts.append(svg.label(_MARGIN, y - 6, f"{heading} ← {next_move}" if is_next else heading, marked=is_next))
        for start in range(0, len(pile), _PILE_COLUMNS):
            for column, card in enumerate(pile[start : start + _PILE_COLUMNS]):
                x = _MARGIN + column * _PILE_STEP
                parts.append(svg.card(x, y, *card, marked=card in marked) if card else svg.card_back(x, y))
            y += _PILE_ROW_STEP
    return svg.picture(width, height, caption or "A Pyramid deal", parts)
