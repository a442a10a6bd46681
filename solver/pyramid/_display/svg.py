"""Draws the table as SVG."""

from collections.abc import Iterator, Sequence

from solver._cards import Card
from solver._text import svg
from solver.pyramid._game.moves import DRAW, RECYCLE, Move

_WIDTH, _MARGIN = 384, 13
_COLUMN_STEP, _ROW_STEP = 51, 30
_PILE_COLUMNS, _PILE_STEP, _PILE_ROW_STEP = 12, 30, 46
_PILES_TOP, _HEADING = 268, 24
# Stock and waste have 24 cards between them, so they never fill more than three rows.
_HEIGHT = _PILES_TOP + 2 * _HEADING + 3 * _PILE_ROW_STEP + 8


def _pyramid(rows: Sequence[Sequence[Card | None]], marked: Sequence[Card]) -> Iterator[str]:
    for number, row in enumerate(rows):
        left = (_WIDTH - svg.LARGE[0] - number * _COLUMN_STEP) / 2
        for column, card in enumerate(row):
            if card:
                x, y = left + column * _COLUMN_STEP, 32 + number * _ROW_STEP
                yield svg.card(x, y, *card, marked=card in marked, size=svg.LARGE)


def table_svg(
    rows: Sequence[Sequence[Card | None]],
    stock: Sequence[Card | None],
    waste: Sequence[Card | None],
    caption: str,
    next_move: Move | None = None,
    marked: Sequence[Card] = (),
) -> str:
    marked = next_move.cards if next_move else marked
    parts = [svg.label(_MARGIN, 21, caption), *_pyramid(rows, marked)]
    y = _PILES_TOP
    for name, cards, move in (("Stock", stock, DRAW), ("Waste", waste[::-1], RECYCLE)):
        heading = f"{name}, top card first" if cards else f"{name}: empty"
        y += _HEADING
        parts.append(svg.label(_MARGIN, y - 6, heading + f" ← {move}" * (move == next_move), marked=move == next_move))
        for start in range(0, len(cards), _PILE_COLUMNS):
            for column, card in enumerate(cards[start : start + _PILE_COLUMNS]):
                x = _MARGIN + column * _PILE_STEP
                parts.append(svg.card(x, y, *card, marked=card in marked) if card else svg.card_back(x, y))
            y += _PILE_ROW_STEP
    return svg.picture(_WIDTH, _HEIGHT, caption or "A Pyramid deal", parts)
