"""Pyramid tables, lines of play and verdicts as text."""

from collections.abc import Iterable, Sequence

from solver._cards import Card
from solver._cli.console import Console
from solver.pyramid._display.steps import describe, steps_of
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._search.result import Verdict

_PILE_COLUMNS = 12
_VERDICT_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "bold", Verdict.UNKNOWN: "yellow"}


def _card_width(console: Console) -> int:
    """With symbols a ten is written 10, as on a real card."""
    return 3 if console.symbols else 2


def _pyramid(console: Console, rows: Sequence[Sequence[Card | None]]) -> list[str]:
    width = _card_width(console)
    return [
        "  " * (len(rows) - len(row))
        + (" " * (4 - width)).join(console.card(card, width) if card else ".".rjust(width) for card in row)
        for row in rows
    ]


def _pile(console: Console, label: str, cards: Sequence[Card]) -> list[str]:
    names = [console.card(card, _card_width(console)) for card in cards] or ["empty"]
    return [
        f"{' ' * len(label) if start else label} {' '.join(names[start : start + _PILE_COLUMNS])}"
        for start in range(0, len(names), _PILE_COLUMNS)
    ]


def deal_lines(console: Console, title: str, deal: Deal) -> list[str]:
    """The reader takes these lines back."""
    return [console.paint(title, "bold"), *_pyramid(console, deal.rows), *_pile(console, "Stock:", deal.stock)]


def position_lines(console: Console, position: Position) -> list[str]:
    recycles = "unlimited" if position.recycles_left is None else position.recycles_left
    return [
        *_pyramid(console, position.rows),
        *_pile(console, "Stock, top first:", position.stock),
        *_pile(console, "Waste, top first:", position.waste[::-1]),
        f"Cards left: {position.cards_left}. Recycles left: {recycles}.",
    ]


def step_lines(console: Console, position: Position, moves: Iterable[Move]) -> list[str]:
    steps = enumerate(steps_of(position, moves), 1)
    return [f"{number:>4}. {describe(step, console.card)}" for number, step in steps]


def painted_verdict(console: Console, verdict: Verdict) -> str:
    return console.paint(str(verdict), _VERDICT_COLOURS[verdict])


def table_row(*cells: tuple[object, int]) -> str:
    """Each cell has a least width. Rows stream, so the widths cannot depend on what is to come."""
    return "  ".join(str(cell).ljust(width) for cell, width in cells).rstrip()
