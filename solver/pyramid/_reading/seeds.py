"""Seeds as people write them."""

import re

from solver._errors import ParseError
from solver._text.spelling import plain
from solver._text.wording import quoted
from solver.pyramid._game.seeds import LAST_SEED

# Digits alone (a spreadsheet may add ".0"), or in groups of one size.
_NUMBER = re.compile(
    r"(?P<whole>[0-9]+)(?:[.,]00?)?|"
    + "|".join(rf"[0-9]{{1,{n}}}(?P<mark{n}>[ ,._'-])[0-9]{{{n}}}(?:(?P=mark{n})[0-9]{{{n}}})*" for n in (3, 4, 5))
)


def _bare(text: str) -> str:
    return plain(text).strip().removeprefix("#").strip()


def is_written_as_seed(text: str) -> bool:
    return _NUMBER.fullmatch(_bare(text)) is not None


def read_seed(text: str) -> int:
    """The seed that a text names: "99", "#99", "1,000,000" or "12345-67890-12345-67890"."""
    found = _NUMBER.fullmatch(_bare(text))
    if not found and re.fullmatch(r"[0-9][.,][0-9]+[eE]\+?[0-9]+", _bare(text)):
        raise ParseError(f"a spreadsheet may have rounded the seed {quoted(text)}: format its column as text")
    if not found:
        raise ParseError(f"cannot read {quoted(text)} as a seed, which is a whole number from 0 to {LAST_SEED}")
    digits = found["whole"] or re.sub("[^0-9]", "", found[0])
    first, *others = found[0].split("-")
    if len(others) == 1 and "#" not in text and not others[0].startswith("0") and int(first) <= int(others[0]):
        raise ParseError(
            f"{quoted(text)} has two readings, the seed {digits} and the seeds from {first} to {others[0]}: "
            "write one seed without the hyphen, or give a range with --seeds"
        )
    if len(digits.lstrip("0")) > len(str(LAST_SEED)):
        raise ParseError(f"the seed {quoted(text)} is out of range: seeds run from 0 to {LAST_SEED}")
    return int(digits.lstrip("0") or "0")


def read_seeds(text: str) -> range:
    """The range of seeds that a text names: "1-1000" or "1..1000", both ends included, or one seed."""
    ends = re.split(r"\.\.+|-|:| to ", plain(text))
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise ParseError(f"cannot read {quoted(text)} as a range of seeds, such as 1-1000")
    first, last = read_seed(ends[0]), read_seed(ends[-1])
    if last < first:
        raise ParseError(f"the range of seeds {quoted(text)} ends before it starts")
    return range(first, last + 1)
