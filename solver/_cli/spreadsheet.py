"""Records as CSV."""

import csv
import io
import sys
from collections.abc import Mapping, Sequence

from solver._cli.console import Console
from solver._text.cells import guarded
from solver._text.records import FORMAT_VERSION


class Spreadsheet:
    def __init__(self, console: Console, columns: Sequence[str], newer: Sequence[str] = ()) -> None:
        """The `newer` columns come after the version, so that a program that counts columns finds the others."""
        self._console = console
        self._columns = [*columns, "format_version", *newer]
        self._started = False
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")

    def _print(self, cells: Sequence[object]) -> None:
        row = io.StringIO()
        csv.writer(row).writerow(cells)
        self._console.print(row.getvalue().removesuffix("\r\n"))

    def record(self, fields: Mapping[str, object]) -> None:
        if not self._started:
            self._print(self._columns)
            self._started = True
        cells = {**fields, "name": guarded(str(fields.get("name", ""))), "format_version": FORMAT_VERSION}
        self._print(list(map(cells.get, self._columns)))
