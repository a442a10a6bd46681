"""Takes a pyramid or a table line by line from a person, and asks again after a slip."""

import re
from argparse import Namespace

from solver._cli.deal_options import orders_of
from solver._errors import InputError, ParseError
from solver._text.spelling import read_cards
from solver._text.wording import counted
from solver.pyramid import Entry, read_deal

_ROWS, _PLACES, _COPIES = 7, 28, 4
_LABEL = re.compile(r"\s*(?:pyramid|stock|deck|talon|waste|discard|gone|rules|cards left|re(?:cycle|deal)s)\b.*:", re.I)
_GAP = re.compile(r"(?<!\S)(?:\.|--|_)(?!\S)")
_LAST_LINE = re.compile(r"re(?:cycle|deal)s[ a-z]*:", re.IGNORECASE)


def is_table_line(line: str) -> bool:
    return _LABEL.match(line) is not None


class TypedTable:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self.lines: list[str] = []

    @property
    def _is_bare(self) -> bool:
        """Whether it has nothing but cards so far."""
        return not any(is_table_line(line) or _GAP.search(line) or "?" in line for line in self.lines)

    def _rows(self) -> list[list[str]]:
        return [list(map(str, read_cards(line, f"row {number}"))) for number, line in enumerate(self.lines, 1)]

    @property
    def prompt(self) -> str:
        if not self._is_bare:
            return "The table goes on (Enter when it is whole)"
        return f"Row {len(self.lines) + 1}" if self.lines else "The pyramid, from the apex"

    def _check_the_last_row(self) -> None:
        rows = self._rows()
        cards = [card for row in rows for card in row]
        for card in rows[-1]:
            if cards.count(card) > (1 if len(card) > 1 else _COPIES):
                raise ParseError(f"there would be {cards.count(card)} of {card}")
        if len({len(card) for card in cards}) > 1:
            raise ParseError("give every card its suit, or none")
        in_rows = len(rows) > 1 and all(len(row) == number for number, row in enumerate(rows[:-1], 1))
        if in_rows and len(rows[-1]) != len(rows) <= _ROWS and len(cards) != _PLACES:
            raise ParseError(f"row {len(rows)} has {counted(len(rows), 'card')}, not {len(rows[-1])}")

    def add(self, line: str) -> Entry | None:
        """The table, once it is whole. After an InputError, the line is not kept."""
        self.lines += [line] if line.strip() else []
        try:
            if self._is_bare and line.strip():
                self._check_the_last_row()
            if self._is_bare:
                return self._read() if sum(map(len, self._rows())) >= _PLACES else None
            text = "\n".join(self.lines)
            if not line.strip() or _LAST_LINE.search(line):
                return self._read()
        except InputError:
            del self.lines[len(self.lines) - bool(line.strip()) :]
            raise
        try:
            # A whole pyramid with its stock is an opening. Anything else may have more to come.
            return None if _GAP.search(text) or re.search("(?i)top|waste|discard", text) else self._read()
        except InputError:
            return None

    def _read(self) -> Entry:
        return read_deal("\n".join(self.lines), **orders_of(self._arguments))
