"""A user's own names and fields, which are carried from the input into a record."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from solver._errors import InputError
from solver._text.stored import with_formulas
from solver.pyramid._game.level import Level
from solver.pyramid._reading.entry import Entry


def _as_json_has_it(value: Any) -> Any:
    """JSON has no NaN, which other programs write for a value that is missing, and no infinity."""
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if isinstance(value, dict):
        return {key: _as_json_has_it(inner) for key, inner in value.items()}
    return list(map(_as_json_has_it, value)) if isinstance(value, list) else value


def own_values(record: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those that the record has. A heading matches in either case."""
    values = {key.strip().lower(): value for key, value in record.items()} | dict(record)
    found = {name: values.get(name, values.get(name.lower())) for name in names if {name, name.lower()} & values.keys()}
    # In a spreadsheet of ours the version is text, as every cell is.
    is_our_sheet = isinstance(record.get("format_version"), str)
    return {
        name: with_formulas(value) if is_our_sheet and isinstance(value, str) else _as_json_has_it(value)
        for name, value in found.items()
    }


def full_name(entry: Entry, kept: tuple[str, ...] = ()) -> str | None:
    """Its name, an app's own level, and the `kept` columns, as in "level 12, id 7"."""
    own = own_values(entry.fields or {}, kept if entry.level else ("level", *kept))
    names = [f"{key} {value}" for key, value in own.items() if value not in ("", None, Level.UNKNOWN)]
    return ", ".join(filter(None, (entry.name, *names))) or None


def with_own_values(record: dict[str, Any], name: str | None, kept: Mapping[str, Any]) -> dict[str, Any]:
    if taken := kept.keys() & record.keys():
        raise InputError(f"--keep {min(taken)}: the output has a field of that name, so rename yours")
    record = {**record, **kept} if kept else record
    return record if name is None else {"name": name} | record
