"""Writes answers as words, JSON or CSV, and has the pieces of wording that commands share."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from solver._cli.console import Console
from solver._cli.request import Form
from solver._text.stored import versioned
from solver.pyramid import Deal, Move, Position, Rules, Verdict, View
from solver.pyramid._packs.sheet import Sheet

_VERDICT_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "bold", Verdict.UNKNOWN: "yellow"}
_ONE_CLICK = "In PySolFC, one click on the empty stock turns the wastes over and also makes the next draw."


class Writer:
    """Writes records as JSON or CSV. Sheet explains the columns."""

    def __init__(
        self,
        form: Form,
        console: Console,
        kept: Sequence[str] = (),
        leading: Sequence[str] = (),
        last: Sequence[str] = (),
    ) -> None:
        self.in_words, self._console, self._sheet = form == "words", console, None
        if form == "csv":
            self._sheet = Sheet(kept, leading, last)
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def record(self, fields: dict[str, Any]) -> None:
        if not self._sheet:
            self._console.print(json.dumps(versioned(fields)))
            return
        for cells in self._sheet.rows(versioned(fields)):
            row = io.StringIO()
            csv.writer(row).writerow(cells)
            self._console.print(row.getvalue().removesuffix("\r\n"))


def table_text(console: Console, table: "Deal | Position | View") -> str:
    # With symbols a ten is written 10, as on a real card.
    width = 3 if console.symbols else 2
    text = table.to_text(partial(console.card, width=width), width)
    return text if isinstance(table, Deal) else with_short_rules(text, table.rules)


def with_short_rules(table: str, rules: Rules) -> str:
    return table.replace(f"Rules: {rules}\n", f"Rules: {rules.label}\n")


def titled_table(console: Console, title: str, table: "Deal | Position | View") -> list[str]:
    return [console.paint(title, "bold"), table_text(console, table)]


def step_lines(console: Console, position: Position, moves: Iterable[Move]) -> list[str]:
    return [f"{number:>4}. {step}" for number, step in enumerate(position.describe(moves, console.card), 1)]


def painted_verdict(console: Console, verdict: Verdict) -> str:
    return console.paint(str(verdict), _VERDICT_COLOURS[verdict])


def table_row(*cells: tuple[object, int]) -> str:
    """Each cell has a least width. Rows stream, so the widths cannot depend on what is to come."""
    return "  ".join(str(cell).ljust(width) for cell, width in cells).rstrip()


def pysol_advice(position: Position, console: Console) -> str:
    """A sentence, with a space before it, or nothing."""
    if position.rules.is_pysol and position.deal.seed == 0:
        console.note("PySolFC has no game 0")
    return f" {_ONE_CLICK}" if position.rules.is_pysol and position.rules.wastes > 1 else ""
