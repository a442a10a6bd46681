"""A record as a row of a spreadsheet."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from solver._text.stored import guarded, without_formulas
from solver.pyramid._game.fields import FIELDS

_OWN_TEXTS = ("name", "player")
_SPECIAL = {*_OWN_TEXTS, *(name for name, field in FIELDS.items() if field.kind == "reason")}


def _cells(name: str, value: Any) -> Iterator[tuple[str, object]]:
    kind = FIELDS[name].kind if name in FIELDS else None
    if kind == "reason":
        reason = value or {}
        yield from {name: reason.get("sentence"), "minimal": reason.get("minimal")}.items()
        yield "reason_cards", " ".join(reason.get("cards", ()))
    elif isinstance(value, list):
        yield name, json.dumps(value) if kind in ("places", "outlooks") else " ".join(map(str, value))
    else:
        yield name, guarded(str(value)) if name in _OWN_TEXTS and value is not None else value


def _own_cell(value: object) -> object:
    text = json.dumps(value) if isinstance(value, list | dict) else value
    return without_formulas(text) if isinstance(text, str) else text


class Sheet:
    """Its columns are the `leading` ones, then the first record's other fields, the `last` ones, and the user's own.

    A name that ends in "?" is a column only if the first record has it. Programs count columns, so a new field must
    come after all those that a release has had.
    """

    def __init__(self, kept: Sequence[str], leading: Sequence[str] = (), last: Sequence[str] = ()) -> None:
        self._kept, self._leading, self._last = kept, leading, last
        self._header: list[str] = []

    def rows(self, record: Mapping[str, Any]) -> Iterator[list[object]]:
        """The record's row, after the header if it is the first."""
        cells: dict[str, object] = {}
        for name, value in record.items():
            if name in _SPECIAL or isinstance(value, list):
                cells.update(() if name in self._kept else _cells(name, value))
            else:
                cells[name] = value
        if not self._header:
            leading = [name.rstrip("?") for name in self._leading if name[-1] != "?" or name[:-1] in cells]
            names = dict.fromkeys([*leading, *(name for name in cells if name not in self._last), *self._last])
            self._header = [name for name in names if name not in self._kept]
            yield [*self._header, *map(_own_cell, self._kept)]
        yield [*map(cells.get, self._header), *(_own_cell(record.get(name)) for name in self._kept)]
