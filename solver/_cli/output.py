"""Writes answers as words, JSON or CSV, and has the pieces of wording that commands share."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from solver._cli.console import Console
from solver._cli.options import kept_of
from solver._errors import InputError
from solver._text.stored import guarded, versioned
from solver.pyramid import Deal, Move, Position, Verdict

if TYPE_CHECKING:
    from solver.pyramid import View

_VERDICT_COLOURS = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "bold", Verdict.UNKNOWN: "yellow"}
_AUTO_DEAL = "In PySolFC, turn Auto deal off: it is on by default, and draws cards that these moves do not."


def as_json(value: object) -> str:
    import json  # slow to import, and a plain verdict writes its own

    return json.dumps(value)


class Writer:
    """Writes records in the form that the flags ask for. With neither --json nor --csv, answers are `in_words`.

    `columns` gives the header of the CSV from the first record. New columns go after "format_version", so that a
    program that counts columns still finds the others.
    """

    def __init__(
        self, arguments: Namespace, console: Console, columns: Callable[[Mapping[str, Any]], Sequence[str]] = list
    ) -> None:
        self.in_words = not (arguments.json or arguments.csv)
        self._as_csv, self._console, self._columns = arguments.csv, console, columns
        self._header: Sequence[str] = ()
        self._kept = kept_of(arguments)
        if self._as_csv and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def record(self, fields: dict[str, Any]) -> None:
        if not self._as_csv:
            self._console.print(as_json(versioned(fields)))
            return
        cells = _as_cells({key: value for key, value in fields.items() if key not in self._kept})
        if not self._header:
            self._header = [name for name in self._columns(cells) if name not in self._kept]
            self._print_row([*self._header, *map(_kept_cell, self._kept)])
        self._print_row([*map(cells.get, self._header), *(_kept_cell(fields.get(name)) for name in self._kept)])

    def _print_row(self, cells: Sequence[object]) -> None:
        import csv  # most runs write none

        row = io.StringIO()
        csv.writer(row).writerow(cells)
        self._console.print(row.getvalue().removesuffix("\r\n"))


def _kept_cell(value: object) -> object:
    """A user's dates and numbers stay as they were. Only what could be a formula is guarded."""
    text = as_json(value) if isinstance(value, list | dict) else value
    return (
        text if not isinstance(text, str) or re.fullmatch(r"-?[0-9][0-9 ./:T-]*|\w[\w ./:-]*|", text) else guarded(text)
    )


def _as_cells(fields: dict[str, Any]) -> dict[str, Any]:
    if "places" in fields:
        fields = fields | {"places": as_json(fields["places"])}
    cells = {key: " ".join(value) if isinstance(value, list) else value for key, value in versioned(fields).items()}
    if "reason" in fields:
        reason = fields["reason"] or {}
        cells["reason"], cells["minimal"] = reason.get("sentence"), reason.get("minimal")
        cells["reason_cards"] = " ".join(reason.get("cards", ()))
    return cells | ({"name": guarded(str(fields["name"]))} if "name" in fields else {})


def table_text(console: Console, table: "Deal | Position | View") -> str:
    # With symbols a ten is written 10, as on a real card.
    width = 3 if console.symbols else 2
    return table.to_text(partial(console.card, width=width), width)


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
    if not (position.rules.name or "").startswith("pysol") or not (position.stock or position.waste):
        return ""
    if position.deal.seed == 0:
        console.note("PySolFC has no game 0")
    return f" {_AUTO_DEAL}"


def write_file(path: str, text: str) -> None:
    try:
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"cannot write the file {path}: {error.strerror}") from error
