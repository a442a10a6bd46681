"""An app's results, from the entries of the file that its analytics export."""

from typing import Any

from solver._errors import InputError, ParseError
from solver._text.output import quoted
from solver.pyramid._difficulty.calibration import checked_counts
from solver.pyramid._reading.entries import Entry
from solver.pyramid._reading.fields import FIELDS, plain_key
from solver.pyramid._reading.values import read_value

_COUNTS = FIELDS["attempts"], FIELDS["wins"]
# In an app's results, "won" is a count, and the level is the number of a puzzle.
_NAMES = {"attempts": ("attempts", *_COUNTS[0].other_names), "wins": ("wins", "won", *_COUNTS[1].other_names)}
RESULT_KEYS = (*_NAMES["attempts"], *_NAMES["wins"], "level")


class MissingColumnError(ParseError):
    pass


def _count(record: dict[str, Any], name: str) -> int:
    key = next((key for key in _NAMES[name] if key in record), None)
    if key is None:
        raise MissingColumnError(f"there is no column or key {name!r}: each seed or deal needs its attempts and wins")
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
    return *checked_counts(_count(record, "attempts"), _count(record, "wins")), name
