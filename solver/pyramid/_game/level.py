"""The levels of difficulty."""

from enum import StrEnum

from solver._errors import ParseError, listed, quoted


class Level(StrEnum):
    """How hard a deal is. UNKNOWN means that a limit ended the search."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


KNOWN_LEVELS = tuple(level for level in Level if level is not Level.UNKNOWN)


def names_a_level(text: str) -> bool:
    return text.strip().lower() in KNOWN_LEVELS


def as_level(text: str) -> Level:
    if not names_a_level(str(text)):
        raise ParseError(f"unknown level {quoted(text)}: the levels are {listed(KNOWN_LEVELS)}")
    return Level(text.strip().lower())
