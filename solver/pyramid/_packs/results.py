"""An app's results, from the entries of the file that its analytics export."""

from collections.abc import Mapping
from typing import Any

from solver._errors import InputError, ParseError
from solver._text.output import quoted
from solver.pyramid._difficulty.calibration import COUNT_NAMES, checked_counts, count_keys
from solver.pyramid._game.fields import FIELDS, plain_key
from solver.pyramid._reading.entries import Entry
from solver.pyramid._reading.values import read_value

# In an app's results, the level is the number of a puzzle.
RESULT_KEYS = (*COUNT_NAMES["attempts"], *COUNT_NAMES["wins"], "level")


def _count(record: Mapping[str, Any], name: str, key: str) -> int:
    text = str(record[key]).strip()
    try:
        # Programs group thousands by a space too.
        count: int = read_value(FIELDS[name], ",".join(text.removeprefix("-").split()))
    except InputError:
        raise ParseError(f"cannot read {quoted(record[key])} as {name}: it is no whole number") from None
    if count and text.startswith("-"):
        raise InputError(f"{name} cannot be negative, and is {text}")
    return count


def result_of(entry: Entry) -> tuple[int, int, str | None]:
    """The attempts, the wins and any name."""
    record = {plain_key(key): value for key, value in (entry.fields or {}).items()}
    level = str(record.get("level") or "").strip()
    name = entry.name or (f"level {level}" if level and not entry.level else None)
    attempts, wins = count_keys(record)
    return *checked_counts(_count(record, "attempts", attempts), _count(record, "wins", wins)), name
