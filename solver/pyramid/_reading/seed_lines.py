"""Tells the lines of free text that hold a seed, rightly typed or not, from titles and from ranks."""

import re
from typing import NamedTuple

from solver._cards import DECK, KING
from solver._text.spelling import words_of
from solver._text.wording import quoted
from solver.pyramid._reading.found import Found, faulty, found_seed
from solver.pyramid._reading.rows import Row
from solver.pyramid._reading.seeds import is_written_as_seed

_MARK = re.compile(
    r"""(?P<title> (?:pysol\w*\ |pyramid\ )? (?:game|deal|puzzle) \ *:?\ *\# | (?:game\ number|game) \ *[:=]\ *\#? )
        | seed ["']? \ *[:=]?\ *\#?
        | \#""",
    re.IGNORECASE | re.VERBOSE,
)
_DATE = re.compile(r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:19|20)[0-9]{2}")
_NAMED = re.compile(r"(?P<name>[^\W\d][^:]*): *(?P<seed>#?[0-9]{2,})")


class Heading(NamedTuple):
    """A line that is the entry `found`, unless cards follow that it heads."""

    found: Found
    # If it heads other cards than its seed's: "Game #3" may be just a title, but "Seed 3" may not.
    may_be_title: bool


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def could_be_rank(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) <= 2 and int(text) <= KING


def is_seed(text: str) -> bool:
    """Not if it has a digit for each card of a deal."""
    return is_written_as_seed(text) and len(text) < len(DECK)


def _is_mostly_digits(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    return digits > 0 and 2 * digits >= len(text) and not is_date(text)


def marked_seed(line: int, text: str) -> Heading | None:
    """A line such as "Seed 99", "Game #3" or "#3"."""
    if mark := _MARK.match(text):
        number = text[mark.end() :].strip()
        if is_written_as_seed(number) or _is_mostly_digits(number):
            return Heading(found_seed(line, f"#{number}"), bool(mark["title"]))
    return None


def _title_or_named_seed(line: int, text: str) -> Found:
    return faulty(line, f"{quoted(text)} has two readings, a title and a named seed: write '# Title' or 'Name: #99'")


def named_seed(line: int, text: str) -> Found | None:
    """A line such as "Monday: #99"."""
    named = _NAMED.fullmatch(text)
    if not named or could_be_rank(named["seed"]):
        return None
    if not named["seed"].startswith("#"):
        return _title_or_named_seed(line, text)
    found = found_seed(line, named["seed"])
    found.name = named["name"].strip()
    return found


def doubtful_title(line: int, text: str, among_seeds: bool) -> Heading | None:
    """A title such as "99 Monday", or among seeds "Monday 99", must head cards, or it may be a seed."""
    words = words_of(text)
    if len(words) > 1 and (words[0].isdecimal() or (among_seeds and words[-1].isdecimal())):
        return Heading(_title_or_named_seed(line, text), may_be_title=True)
    return None


def mistyped_seed(row: Row, text: str) -> Found | None:
    """A short line of mostly digits that cannot be a row of ranks."""
    words = words_of(text)
    if row.suited or len(row.items) >= len(DECK) // 2 or not _is_mostly_digits(text):
        return None
    too_large = any(len(word) > 2 or (word.isdecimal() and not could_be_rank(word)) for word in words)
    if not (too_large or row.strange_words or text[0] in "-+"):
        return None
    if len(words) > 1 and all(word.isdecimal() for word in words) and re.search("[ ,;\t]", text):
        return faulty(row.line, f"{quoted(text)} has several numbers: write one seed a line")
    return found_seed(row.line, text)
