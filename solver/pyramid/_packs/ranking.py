"""Orders the records of graded deals, and cuts them into bands."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from solver.pyramid._difficulty.grades import bands_by
from solver.pyramid._game.level import Level


def sort_key(record: Mapping[str, Any]) -> tuple[float, float] | None:
    """From the easiest: by the win chance if it has one, and otherwise as a Grade. None if a limit left that open."""
    if record["level"] == Level.UNWINNABLE:
        return math.inf, 0
    first, ease = (0, record["win_chance"]) if "win_chance" in record else (record["declines"], record["leeway"])
    return None if ease is None else (first, -ease)


def add_bands(records: Sequence[dict[str, Any]], total: int) -> None:
    keys = [None if record["level"] == Level.UNWINNABLE else sort_key(record) for record in records]
    for record, band in zip(records, bands_by(keys, total), strict=True):
        record["band"] = band
