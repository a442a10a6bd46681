"""Takes a pyramid or a table from a person a line at a time, and refuses a slip while it can still be retyped."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.input import split_comment
from solver._text.output import counted
from solver._text.spelling import plain
from solver.pyramid._game.layout import Layout
from solver.pyramid._reading.entry import Entry
from solver.pyramid._reading.files import read_deal
from solver.pyramid._reading.lines import GAP, UNSEEN, first_label, is_own_word, own_word_fault, place_words
from solver.pyramid._reading.table_text import Parts, check_cards


def is_labelled(text: str) -> bool:
    """Whether it is a line of a table, such as "Waste: 4h", rather than a move or a card."""
    return ":" in text and first_label(plain(text).strip()) is not None


class TypedTable:
    """With `face_down`, the rows whose cards are all covered are not asked for."""

    def __init__(self, layout: Layout, options: Mapping[str, Any], *, face_down: bool = False) -> None:
        self._layout, self._options, self._face_down = layout, options, face_down
        self.lines: list[str] = []

    @property
    def next_row(self) -> int | None:
        """The number of the row to ask for, as long as nothing but cards has been typed."""
        return len(self._with_hidden_rows(self.lines)) + 1 if _are_only_cards(self.lines) else None

    def _with_hidden_rows(self, typed: list[str]) -> list[str]:
        if not self._face_down:
            return typed
        rows, rest = [], list(typed)
        for row in self._layout.rows:
            is_covered = all(self._layout.covers[place] for place in row)
            if not (is_covered or rest):
                break
            rows.append(" ".join([UNSEEN] * len(row)) if is_covered else rest.pop(0))
        return rows + rest

    def add(self, typed: str) -> Entry | None:
        """The table, once it is whole. A blank line says that it is. After an InputError, the line is not kept."""
        text, comment = split_comment(typed)
        if is_own_word(comment):
            raise ParseError(own_word_fault(comment))
        if comment and not text:
            return None
        lines, entry = [*self.lines, text] if text else self.lines, None
        if _are_only_cards(lines):
            rows = self._with_hidden_rows(lines)
            entry = self._read(rows) if self._count_cards(rows) >= self._layout.size else None
        else:
            parts = Parts(list(enumerate(lines, 1)))
            if not text or parts.counts.keys() - {"cards_left"}:
                entry = self._read(lines)
            elif parts.top_last.get("stock", False) is None:
                # A whole pyramid with its stock is an opening. Anything else may have more to come.
                with suppress(InputError):
                    found = self._read(lines)
                    entry = found if found.written and found.written.is_start else None
        self.lines = lines
        return entry

    def _count_cards(self, rows: list[str]) -> int:
        """It refuses a card that cannot be read or comes twice, and a row of the wrong length."""
        places = Parts(list(enumerate(rows, 1))).places(self._options.get("numbers"))["rows"]
        check_cards({"pyramid": [place for row in places for place in row]})
        sizes, wanted = list(map(len, places)), [len(row) for row in self._layout.rows[: len(places)]]
        if len(sizes) > 1 and sizes[:-1] == wanted[:-1] and sizes != wanted and sum(sizes) != self._layout.size:
            raise ParseError(f"row {len(sizes)} has {counted(wanted[-1], 'card')}, not {sizes[-1]}")
        return sum(sizes)

    def _read(self, lines: list[str]) -> Entry:
        return read_deal("\n".join(lines), **self._options)


def _are_only_cards(lines: list[str]) -> bool:
    return not any(is_labelled(line) or {GAP, UNSEEN} & set(place_words(plain(line))) for line in lines)
