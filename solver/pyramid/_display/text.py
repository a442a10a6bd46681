"""Tables as text, which the reader takes back."""

from collections.abc import Callable, Sequence

from solver._cards import Card
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.view import View

_PILE_COLUMNS = 12
_COLUMN_STEP = 4
_Name = Callable[[Card], str]


def _pyramid(rows: Sequence[Sequence[Card | None]], name: _Name, width: int) -> list[str]:
    between = " " * max(_COLUMN_STEP - width, 1)
    return [
        " " * (_COLUMN_STEP // 2 * (len(rows) - len(row)))
        + between.join(name(card) if card else ".".rjust(width) for card in row)
        for row in rows
    ]


def _pile(label: str, cards: Sequence[Card | None], name: _Name) -> list[str]:
    names = [name(card) if card else "??" for card in cards] or ["empty"]
    return [
        f"{' ' * len(label) if start else label} {' '.join(names[start : start + _PILE_COLUMNS])}"
        for start in range(0, len(names), _PILE_COLUMNS)
    ]


def deal_text(deal: Deal, name: _Name, width: int) -> str:
    return "\n".join([*_pyramid(deal.rows, name, width), *_pile("Stock:", deal.stock, name)])


def position_text(position: Position | View, name: _Name, width: int) -> str:
    recycles = "unlimited" if position.recycles_left is None else position.recycles_left
    needs_the_gone = isinstance(position, View) and position.unseen and position.removed
    lines = [
        *_pyramid(position.rows, name, width),
        *_pile("Stock, top first:", position.stock, name),
        *_pile("Waste, top first:", position.waste[::-1], name),
        *(_pile("Gone:", sorted(position.removed), name) if needs_the_gone else ()),
        f"Rules: {position.rules}",
        f"Cards left: {position.cards_left}. Recycles left: {recycles}.",
    ]
    return "\n".join(lines)
