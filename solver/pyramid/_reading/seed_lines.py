"""Tells the lines of free text that hold a seed, rightly typed or not, from titles and from ranks."""

import re
from typing import NamedTuple

from solver._cards import DECK, KING
from solver._text.spelling import words_of
from solver._text.wording import quoted
from solver.pyramid._reading.found import Found, Skipped, faulty, found_seed
from solver.pyramid._reading.rows import Row, read_row
from solver.pyramid._reading.seeds import is_written_as_seed

_MARK = re.compile(
    r"""(?P<title> (?:pysol\w*\ |pyramid\ )? (?:game|deal|puzzle) \ *:?\ *\# | (?:game\ number|game) \ *[:=]\ *\#? )
        | seed ["']? \ *[:=]?\ *\#?
        | \#""",
    re.IGNORECASE | re.VERBOSE,
)
_DATE = re.compile(r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:19|20)[0-9]{2}")
_NAMED = re.compile(r"(?P<name>[^\W\d][^:]*): *(?P<seed>#?(?:ms ?)?[0-9][0-9,. '_-]*)", re.IGNORECASE)
_GAME = re.compile(r"(?:pysol\w* |pyramid )?game(?: number| no\.?)? (?P<seed>(?:ms)?[0-9]+)", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub-? ?)?totals?(?: \w+)?|sum|count|average|avg|mean|median|min|max", re.IGNORECASE)
_LIST = re.compile(r"(?:seeds? ?[:=] ?)?(?P<open>[\[(]?)(?P<seeds>[^\[\]()]*)(?P<close>[\])]?)[,;]?", re.IGNORECASE)


class Heading(NamedTuple):
    """A line that is the entry `found`, unless cards follow that it heads."""

    found: Found
    # If it heads other cards than its seed's: "Game #3" may be just a title, but "Seed 3" may not.
    may_be_title: bool
    # What it is instead where it is the first line above plain seeds, or heads nothing and is no seed.
    as_title: Skipped | None = None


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


def total_row(line: int, name: str, seed: str) -> Skipped | None:
    if _TOTAL.fullmatch(name.strip(" :")) and not re.match("(?i) *(?:#|ms)", seed):
        return Skipped(line, f"skipped the row {quoted(name)}, as a total; if {seed} is a seed, write it as #{seed}")
    return None


def named_seed(line: int, text: str) -> tuple[str, str] | None:
    """The two parts of a line such as "Monday: 101"."""
    named = _NAMED.fullmatch(text)
    if not named or not is_seed(named["seed"]):
        return None
    row = read_row(line, text)
    if "#" not in text and ((row.marks and not row.strange_words) or re.match(r"(?i)row\b", text)):
        return None
    return named["name"].strip(), named["seed"]


def listed_seeds(text: str, in_a_list: bool) -> tuple[list[str], bool]:
    """The seeds of a line such as "[101,202,303]", if it is one, and whether their list goes on."""
    found = _LIST.fullmatch(text.strip())
    if not found or not (found["open"] or in_a_list):
        return [], False
    seeds = [seed.strip(" '\"") for seed in found["seeds"].split(",") if seed.strip()]
    if not all(map(is_seed, seeds)):
        return [], False
    return [] if all(map(could_be_rank, seeds)) and not in_a_list else seeds, not found["close"]


def doubtful_title(line: int, text: str, among_seeds: bool) -> Heading | None:
    """A title such as "99 Monday" or "Monday 99" that heads no cards may be a seed."""
    words = words_of(text)
    if len(words) < 2 or not (is_seed(words[0]) or is_seed(words[-1])):
        return None
    number, name = (words[0], words[1:]) if is_seed(words[0]) else (words[-1], words[:-1])
    other = quoted(f"{' '.join(name)}: {number}")
    skipped = Skipped(line, f"skipped {quoted(text)} as a title; if it is the seed {number}, write {other}")
    if game := _GAME.fullmatch(text):
        return Heading(found_seed(line, game["seed"]), True, None if among_seeds else skipped)
    doubt = faulty(line, f"{quoted(text)} has two readings, a title and a named seed: write '# Title' or {other}")
    return Heading(doubt, True, None if among_seeds or is_seed(words[0]) else skipped)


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
