"""Seeds as people write them."""

import re

from solver._errors import InputError, ParseError
from solver._seeds import FIRST_TWISTED_SEED, LAST_SEED, checked_name
from solver._text.numbers import MOST_DIGITS, is_written_as_whole, read_whole
from solver._text.output import Notes, listed, quoted, unheard
from solver._text.spelling import plain

# PySolFC shows a long number in groups, as in 12345-67890-12345-67890.
_IN_GROUPS = re.compile("|".join(rf"[0-9]{{1,{size}}}(?:[ _-][0-9]{{{size}}})++" for size in (3, 4, 5)))
_MS = "(?i)ms ?(?=[0-9])"


def _bare(text: str) -> tuple[bool, str]:
    """Whether it is an ms number, and the number."""
    text = plain(text).strip().removeprefix("#").strip()
    prefix = re.match(_MS, text)
    return (True, text[prefix.end() :]) if prefix else (False, text)


def is_written_as_seed(text: str) -> bool:
    number = _bare(text)[1]
    return is_written_as_whole(number) or bool(_IN_GROUPS.fullmatch(number))


def read_seed(text: str, *, notes: Notes = unheard) -> int | str:
    """The seed that a text names, for `Deal.from_seed`: "99", "#ms99", "1,000,000" or "12345-67890-12345-67890".

    `notes` is called with a sentence if the text could also be several seeds.
    """
    if isinstance(text, str) and text.isascii() and text.isdecimal() and len(text) <= len(str(LAST_SEED)):
        return int(text)
    is_ms, number = _bare(text)
    if re.fullmatch(r"[0-9][.,][0-9]+[eE]\+?[0-9]+", number):
        raise ParseError(f"a spreadsheet may have rounded the seed {quoted(text)}: format its column as text")
    if not is_written_as_seed(text):
        raise ParseError(f"cannot read {quoted(text)} as a seed, which is a whole number from 0 to {LAST_SEED}")
    ungrouped = re.sub("[ _-]", "", number)
    if len(ungrouped.lstrip("0")) > MOST_DIGITS or (seed := read_whole(ungrouped)) > LAST_SEED:
        raise ParseError(
            f"the number {quoted(text)} is too long for a seed, and out of range: seeds run from 0 to {LAST_SEED}"
        )
    is_marked = is_ms or "#" in text
    first, *others = number.split("-")
    is_a_range = len(others) == 1 and first.isdecimal() and others[0].isdecimal() and int(first) <= int(others[0])
    if is_a_range and not is_marked and not others[0].startswith("0"):
        raise ParseError(
            f"{quoted(text)} has two readings, the seed {seed} and the seeds from {first} to {others[0]}: "
            "write one seed without the hyphen, or give a range with --seeds"
        )
    parts = re.split("[ ,.]", number)
    if len(parts) > 1 and not (is_marked or any(part.startswith("0") for part in parts)):
        notes(
            f"{quoted(text)} has two readings, the one seed {seed} and the separate numbers {listed(parts)}: write "
            f"{seed}, or one seed to a line or to a --seed, or put a header such as 'name,seed' above a list"
        )
    try:
        return checked_name(f"ms{seed}" if is_ms else seed)
    except InputError as error:
        raise ParseError(str(error)) from None


def read_seeds(text: str, *, notes: Notes = unheard) -> range:
    """The range of seeds that a text names: "1-1000" or "1..1000", both ends included, or one seed."""
    ends = re.split(r"\.\.+|-|:| to ", plain(text))
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise ParseError(f"cannot read {quoted(text)} as a range of seeds, such as 1-1000")
    first = read_seed(ends[0], notes=notes if len(ends) == 1 else unheard)
    last = read_seed(ends[-1])
    if isinstance(first, str) or isinstance(last, str) or (_bare(ends[0])[0] and last >= FIRST_TWISTED_SEED):
        raise ParseError(f"a range takes ms numbers only below ms{FIRST_TWISTED_SEED}: name later ones one by one")
    if last < first:
        raise ParseError(f"the range of seeds {quoted(text)} ends before it starts")
    return range(first, last + 1)
