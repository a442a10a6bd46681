"""The levels of difficulty."""

import operator
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from solver._errors import ParseError
from solver._text.wording import listed, quoted


def _by_difficulty(compare: Callable[[Any, Any], bool]) -> Callable[["Level", str], bool]:
    def method(level: "Level", other: str) -> bool:
        if not isinstance(other, str) or other not in _PLACES:
            raise TypeError(f"a level compares only with a level, not with {quoted(other)}")
        return compare(_PLACES[level], _PLACES[other])

    return method


class Level(StrEnum):
    """How hard a deal is. Levels sort from the easiest. UNKNOWN means that a limit ended the search."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    __lt__ = _by_difficulty(operator.lt)
    __le__ = _by_difficulty(operator.le)
    __gt__ = _by_difficulty(operator.gt)
    __ge__ = _by_difficulty(operator.ge)

    @staticmethod
    def parse(text: str) -> "Level":
        """The level with this name, in either case. No deal can be claimed to be "unknown"."""
        if not names_a_level(str(text)):
            raise ParseError(f"unknown level {quoted(text)}: the levels are {listed(KNOWN_LEVELS)}")
        return Level(text.strip().lower())

    @property
    def least_odds(self) -> float | None:
        """The casual odds that the level needs, for the two levels that have such a bound."""
        return 1 / ODDS_NEEDED[self] if self in ODDS_NEEDED else None


_PLACES: dict[str, int] = {level: place for place, level in enumerate(Level)}
KNOWN_LEVELS = tuple(level for level in Level if level is not Level.UNKNOWN)
# A level, and n where it needs casual odds of at least 1 in n.
ODDS_NEEDED = {Level.EASY: 2, Level.MEDIUM: 10}
MOST_EXPERT_DECLINES = 2


def names_a_level(text: str) -> bool:
    return text.strip().lower() in KNOWN_LEVELS
