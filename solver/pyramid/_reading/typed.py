"""Takes a pyramid or a table from a person a line at a time, and refuses a slip while it can still be retyped."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.output import counted
from solver.pyramid._game.deck import repeat_fault, suit_fault
from solver.pyramid._game.layout import PYRAMID, PYRAMID_SIZE, ROW_SIZES, layout_named
from solver.pyramid._reading.any_table import Parts, begins_a_table, ends_a_table
from solver.pyramid._reading.entries import Entry, read_deal
from solver.pyramid._reading.grouping import Group
from solver.pyramid._reading.labels import ORDERS
from solver.pyramid._reading.lines import Line, Place, read_cards_line, split_comment
from solver.pyramid._reading.passed_over import data_in_a_comment


def is_labelled(text: str) -> bool:
    """Whether it is a line of a table, such as "Waste: 4h", rather than a move or a card."""
    return ":" in text and bool(read_cards_line(0, text).gives)


class TypedTable:
    """With `face_down`, the rows whose cards are all covered are not asked for."""

    def __init__(self, layout: str, orders: Mapping[str, Any], *, face_down: bool = False) -> None:
        self._layout, self.face_down_places = layout, face_down
        self._orders = orders
        self.lines: list[str] = []

    @property
    def next_row(self) -> int | None:
        """The number of the row to ask for, as long as nothing but cards has been typed."""
        if self._is_another_table(self.lines):
            return None if self.lines and begins_a_table(self.lines[0]) else len(self._all_rows(self.lines)) + 1
        return len(self._all_rows(self.lines)) + 1 if _is_bare(_group_of(self.lines)) else None

    def _all_rows(self, typed: list[str]) -> list[str]:
        """The rows that were typed, and around them those that lie face down."""
        layout, rows, rest = layout_named(self._layout), [], list(typed)
        for row in layout.rows if self.face_down_places else ():
            is_covered = all(layout.covers[place] for place in row)
            if not (is_covered or rest):
                break
            rows.append(" ".join(["??"] * len(row)) if is_covered else rest.pop(0))
        return rows + rest

    def add(self, typed: str) -> Entry | None:
        """The table, once it is whole. A blank line says that it is. After an InputError, the line is not kept."""
        text, comment = map(str.strip, split_comment(typed))
        if data := data_in_a_comment(comment):
            raise ParseError(data.cause)
        if typed.strip() and not text:
            return None
        lines = [*self.lines, text] if text else self.lines
        if self.face_down_places and not any(map(is_labelled, lines)) and not any(map(begins_a_table, lines[:1])):
            return self._add_to_another_table(lines, is_whole=False)
        if self._is_another_table(lines):
            return self._add_to_another_table(lines, is_whole=not text)
        group, entry = _group_of(lines), None
        if _is_bare(group):
            _check_rows(group.lines)
        elif text and not group.lines[-1].gives & {"recycles left", "recycles used"}:
            # A whole pyramid with its stock is an opening. Anything else may have more to come.
            has_an_order = any(label.kind in ORDERS for line in group.lines for label in line.labels)
            with suppress(InputError):
                entry = None if group.has_gaps or "waste" in group.parts or has_an_order else self._read(lines)
            self.lines = lines
            return entry
        if not _is_bare(group) or group.cards >= PYRAMID_SIZE:
            entry = self._read(lines)
        self.lines = lines
        return entry

    def _is_another_table(self, lines: list[str]) -> bool:
        return self._layout != PYRAMID.name or any(map(begins_a_table, lines[:1]))

    def _add_to_another_table(self, lines: list[str], is_whole: bool) -> Entry | None:
        """Either the rows of an opening, or a table in the form that `solver show` prints."""
        is_an_opening = not any(map(begins_a_table, lines[:1]))
        heading, *rest = [f"Layout: {self._layout}", *self._all_rows(lines)] if is_an_opening else lines
        parts = Parts(heading)
        for number, line in enumerate(rest, 1):
            parts.add(number, line)
        if is_an_opening:
            _check_cards([place for row in parts.rows for place in row if not (place.is_gap or place.unseen)])
        is_whole = parts.has_every_row if is_an_opening else is_whole or ends_a_table(lines[-1])
        entry = self._read([heading, *rest]) if is_whole else None
        self.lines = lines
        return entry

    def _read(self, lines: list[str]) -> Entry:
        return read_deal("\n".join(lines), **self._orders)


def _group_of(lines: list[str]) -> Group:
    return Group(read_cards_line(number, text) for number, text in enumerate(lines, 1))


def _is_bare(group: Group) -> bool:
    return not (group.labelled or group.has_gaps or any(card.unseen for line in group.lines for card in line.cards))


def _check_cards(places: list[Place]) -> None:
    for place in places:
        if place.fault:
            raise ParseError(f"row {place.line}: {place.fault}")
    for find_fault in (suit_fault, repeat_fault):
        if fault := find_fault(
            [place.card for place in places if place.card], lambda at: f"a card of row {places[at].line}"
        ):
            raise ParseError(fault)


def _check_rows(rows: list[Line]) -> None:
    _check_cards(places := [place for row in rows for place in row.cards])
    faults = [f"row {row.number} has no cards" for row in rows if not row.cards]
    sizes = tuple(len(row.cards) for row in rows)
    is_in_rows = 1 < len(sizes) <= len(ROW_SIZES) and sizes[:-1] == ROW_SIZES[: len(sizes) - 1]
    if is_in_rows and sizes != ROW_SIZES[: len(sizes)] and len(places) != PYRAMID_SIZE:
        faults.append(f"row {len(sizes)} has {counted(ROW_SIZES[len(sizes) - 1], 'card')}, not {sizes[-1]}")
    if faults:
        raise ParseError(faults[0])
