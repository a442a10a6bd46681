"""PySolFC's game numbers: the deal that each stands for, and how people write them."""

import random
import re

from solver._cards import DECK, RANKS, Card
from solver._errors import InputError, ParseError, quoted, whole_number
from solver._text.spelling import plain

LAST_SEED = 10**20 - 1
# From here on the shuffle uses the Mersenne Twister.
FIRST_TWISTED_SEED = 32000
_DECK_BY_SUIT = tuple(Card(rank, suit) for suit in "cshd" for rank in RANKS)

# Digits alone (a spreadsheet may add ".0"), or in groups of one size.
_NUMBER = re.compile(
    r"(?P<whole>[0-9]+)(?:[.,]00?)?|"
    + "|".join(rf"[0-9]{{1,{n}}}(?P<mark{n}>[ ,._'-])[0-9]{{{n}}}(?:(?P=mark{n})[0-9]{{{n}}})*" for n in (3, 4, 5))
)


def checked_seed(seed: int) -> int:
    return whole_number(seed, "a seed", 0, LAST_SEED)


def checked_seeds(seeds: range) -> range:
    if not isinstance(seeds, range) or not seeds:
        raise InputError(f"seeds must be a range with at least one seed in it, not {quoted(seeds)}")
    checked_seed(seeds[0])
    checked_seed(seeds[-1])
    return seeds


def count_of(seeds: range) -> int:
    """`len` overflows on the longest ranges."""
    return (seeds[-1] - seeds[0]) // seeds.step + 1 if seeds else 0


def shuffled(seed: int) -> tuple[Card, ...]:
    """The deal for a seed. Python promises that `random()` gives the same numbers in every version."""
    twister = random.Random(seed) if seed >= FIRST_TWISTED_SEED else None
    deck = list(_DECK_BY_SUIT if twister else DECK)
    state = seed
    for last in range(len(deck) - 1, 0, -1):
        if twister:
            other = int(twister.random() * (last + 1))
        else:
            state = (214013 * state + 2531011) % 2**32
            other = (state >> 16 & 0x7FFF) % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return tuple(reversed(deck))


def _bare(text: str) -> str:
    return plain(text).strip().removeprefix("#").strip()


def is_written_as_seed(text: str) -> bool:
    return _NUMBER.fullmatch(_bare(text)) is not None


def parse_seed(text: str) -> int:
    """Reads "99", "#99", "1,000,000" or "12345-67890-12345-67890"."""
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


def parse_seed_range(text: str) -> range:
    """Reads "1-1000" or "1..1000", both ends included, or one seed."""
    ends = re.split(r"\.\.+|-|:| to ", plain(text))
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise ParseError(f"cannot read {quoted(text)} as a range of seeds, such as 1-1000")
    first, last = parse_seed(ends[0]), parse_seed(ends[-1])
    if last < first:
        raise ParseError(f"the range of seeds {quoted(text)} ends before it starts")
    return range(first, last + 1)
