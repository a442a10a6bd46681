"""A deal or a table, as text and as a record."""

from collections.abc import Iterable
from typing import Any

from solver._text.output import Notes
from solver._text.stored import versioned
from solver._text.style import Style
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._game.steps import Step, steps_of
from solver.pyramid._game.view import View

_ONE_CLICK = "In PySolFC, one click on the empty stock turns the wastes over and also makes the next draw."


def table_text(style: Style, table: Deal | Position | View) -> str:
    # With symbols a ten is written 10, as on a real card.
    width = 3 if style.symbols else 2
    text = table.to_text(lambda card: style.card(card, width), width)
    return text if isinstance(table, Deal) else with_short_rules(text, table.rules)


def with_short_rules(table: str, rules: Rules) -> str:
    return table.replace(f"Rules: {rules}\n", f"Rules: {rules.label}\n")


def titled_table(style: Style, title: str, table: Deal | Position | View) -> list[str]:
    return [style.paint(title, "bold"), table_text(style, table)]


def step_lines(style: Style, position: Position, moves: Iterable[Move]) -> list[str]:
    return [f"{number:>4}. {step}" for number, step in enumerate(position.describe(moves, style.card), 1)]


def pysol_advice(position: Position, notes: Notes) -> str:
    """A sentence about playing the moves in PySolFC, with a space before it. Most rules need none."""
    if position.rules.is_pysol and position.deal.seed == 0:
        notes("PySolFC has no game 0")
    return f" {_ONE_CLICK}" if position.rules.is_pysol and position.rules.wastes > 1 else ""


def deal_record(deal: Deal, rules: Rules | None, **more: object) -> dict[str, Any]:
    known = {"seed": deal.seed, "deal": str(deal), "rules": rules and str(rules), **more}
    return versioned({name: value for name, value in known.items() if value is not None})


def table_record(start: Position, moves: Iterable[Move], end: Position) -> dict[str, Any]:
    return versioned(start.to_dict(moves) | {"waste": list(map(str, end.waste)), "cards_left": end.cards_left})


def frames_in(start: Position, moves: Iterable[Move]) -> list[Step[Position]]:
    """The table before and after each of the `step_lines`."""
    return list(steps_of(start, moves))
