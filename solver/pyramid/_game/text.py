"""A table as text, in the form that the reader takes back."""

from collections.abc import Callable, Collection, Sequence

from solver._cards import Card
from solver.pyramid._game.layout import Layout

_PILE_COLUMNS = 12
_HALF_A_CARD = 2
Name = Callable[[Card], str]


def row_lines(
    layout: Layout, slots: Sequence[Card | None], name: Name, width: int, face_down: Collection[int] = ()
) -> list[str]:
    lines = []
    for row, columns in zip(layout.rows, layout.columns, strict=True):
        line, end = "", 0
        for place, column in zip(row, columns, strict=True):
            card, start = slots[place], column * _HALF_A_CARD
            line += " " * max(start - end, bool(line))
            line += name(card) if card else ("??" if place in face_down else ".").rjust(width)
            end = start + width
        lines.append(line)
    return lines


def with_row_numbers(layout: Layout, lines: Sequence[str]) -> list[str]:
    """Moves name a row by its number, which is not plain to see with several blocks."""
    labels = [f"Row {number}:".ljust(len(f"Row {len(lines)}: ")) for number in range(1, len(lines) + 1)]
    return [f"Layout: {layout.name}", *map(str.__add__, labels, lines)]


def pile_lines(label: str, cards: Sequence[Card | None], name: Name) -> list[str]:
    names = [name(card) if card else "??" for card in cards] or ["empty"]
    return [
        f"{' ' * len(label) if start else label} {' '.join(names[start : start + _PILE_COLUMNS])}"
        for start in range(0, len(names), _PILE_COLUMNS)
    ]
