"""The levels of difficulty."""

from enum import StrEnum

from solver._errors import ParseError
from solver._text.output import listed, quoted


class Level(StrEnum):
    """How hard a deal is. Levels sort from the easiest. UNKNOWN means that a limit ended the search."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    def __lt__(self, other: str) -> bool:
        return _PLACES[self] < _place_of(other)

    def __le__(self, other: str) -> bool:
        return _PLACES[self] <= _place_of(other)

    def __gt__(self, other: str) -> bool:
        return _PLACES[self] > _place_of(other)

    def __ge__(self, other: str) -> bool:
        return _PLACES[self] >= _place_of(other)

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


def _place_of(level: object) -> int:
    if not isinstance(level, str) or level not in _PLACES:
        raise TypeError(f"a level compares only with a level, not with {quoted(level)}")
    return _PLACES[level]


def names_a_level(text: str) -> bool:
    return text.strip().lower() in KNOWN_LEVELS


def level_or_winnable(text: str) -> str:
    """ "winnable" stands for any level but the last."""
    try:
        return "winnable" if str(text).strip().lower() == "winnable" else Level.parse(text)
    except ParseError as error:
        raise ParseError(f"{error}; or ask for any winnable deal") from None
