"""Pyramid tables, lines of play and verdicts as text."""

from collections.abc import Iterable
from functools import partial

from solver._cli.console import Console
from solver.pyramid import Deal, Move, Position, Verdict, View

_VERDICT_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "bold", Verdict.UNKNOWN: "yellow"}


def table_text(console: Console, table: Deal | Position | View) -> str:
    # With symbols a ten is written 10, as on a real card.
    width = 3 if console.symbols else 2
    return table.to_text(partial(console.card, width=width), width)


def titled_table(console: Console, title: str, table: Deal | Position | View) -> list[str]:
    return [console.paint(title, "bold"), table_text(console, table)]


def step_lines(console: Console, position: Position, moves: Iterable[Move]) -> list[str]:
    return [f"{number:>4}. {step}" for number, step in enumerate(position.describe(moves, console.card), 1)]


def painted_verdict(console: Console, verdict: Verdict) -> str:
    return console.paint(str(verdict), _VERDICT_COLOURS[verdict])


def table_row(*cells: tuple[object, int]) -> str:
    """Each cell has a least width. Rows stream, so the widths cannot depend on what is to come."""
    return "  ".join(str(cell).ljust(width) for cell, width in cells).rstrip()
