"""Writes answers as JSON or CSV, or as the rows of a table."""

import csv
import io
import json
import sys
from collections.abc import Sequence
from typing import Any

from solver._cli.console import Console
from solver._cli.request import Form
from solver._text.stored import versioned
from solver.pyramid._middle.sheet import Sheet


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


def table_row(*cells: tuple[object, int]) -> str:
    """Each cell has a least width. Rows stream, so the widths cannot depend on what is to come."""
    return "  ".join(str(cell).ljust(width) for cell, width in cells).rstrip()
