"""Hands each line to the part that reads its kind of text: JSON, a table, or free text."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from solver._errors import ParseError
from solver._text.json_objects import JsonObjects
from solver._text.lines import check_entry_size, numbered_lines
from solver._text.spelling import words_of
from solver._text.wording import quoted
from solver.pyramid._reading.fields import from_record
from solver.pyramid._reading.found import Found, faulty
from solver.pyramid._reading.free_text import FreeText
from solver.pyramid._reading.rows import without_comment
from solver.pyramid._reading.tables import Table, header_in


class Reader:
    """Feed it each line, then call `finish`. Both yield the entries that are complete by then."""

    def __init__(self) -> None:
        self._objects = JsonObjects()
        self._free_text = FreeText()
        self._table: Table | None = None
        # A table row whose quoted cell runs over several lines.
        self._open_row: tuple[int, str] | None = None

    def feed(self, line: int, text: str) -> Iterator[Found]:
        if self._open_row:
            (start, before), self._open_row = self._open_row, None
            check_entry_size(start, line, before)
            line, text = start, f"{before}\n{text}"
        elif self._objects.takes(text):
            for record in self._objects.feed(line, text):
                yield from self._free_text.finish()
                yield from_record(*record)
            return
        try:
            yield from self._read(line, text)
        except ParseError as error:
            yield from self._free_text.finish()
            yield faulty(line, error)

    def finish(self) -> Iterator[Found]:
        yield from self._free_text.finish()
        yield from (from_record(*record) for record in self._objects.finish())
        if self._open_row:
            yield faulty(self._open_row[0], "a quote is never closed")

    def _read(self, line: int, text: str) -> Iterator[Found]:
        if "\n" not in text and (table := header_in(text)):
            yield from self._free_text.finish()
            self._table = table
        elif self._table is None:
            yield from self._free_text.feed(line, text)
        elif self._table.has_open_quote(text):
            self._open_row = line, text
        elif not _is_remark(text, self._table) and (found := self._table.read(line, text)):
            yield found


def _is_remark(text: str, table: Table) -> bool:
    """A comment, or a ruled line such as Markdown puts under a header."""
    return not words_of(text) or (table.delimiter not in text and not without_comment(text).strip())


def read_entries(file: IO[Any]) -> Iterator[Found]:
    """Raises ParseError only where the whole input is unusable: it is empty, binary or past a limit."""
    reader = Reader()
    empty = True
    try:
        for line, text in numbered_lines(file):
            for found in reader.feed(line, text):
                empty = False
                yield found
    except ParseError:
        yield from reader.finish()
        raise
    for found in reader.finish():
        empty = False
        yield found
    if empty:
        raise ParseError("there is no deal and no seed: the input is empty, or has only titles and comments")


def read_one_deal(text: str | bytes) -> Found:
    if not isinstance(text, str | bytes):
        raise ParseError(f"expected the text of a deal, not {quoted(text)}")
    file = io.StringIO(text, newline="") if isinstance(text, str) else io.BytesIO(text)
    entries = list(islice(read_entries(file), 2))
    for found in entries:
        if found.fault:
            raise ParseError(found.fault)
    for found in entries:
        if found.seed_only:
            raise ParseError(f"line {found.line}: {found.seed} is a seed, not cards: use Deal.from_seed or --seed")
    if len(entries) > 1:
        raise ParseError(f"line {entries[1].line}: a second deal begins here, and only one was expected")
    return entries[0]
