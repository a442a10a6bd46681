"""PySolFC's game numbers, and the order of the deck that each stands for in both games."""

import random
import re
from collections.abc import Iterator

from solver import _ext
from solver._cards import DECK, RANKS, Card
from solver._errors import InputError, NotInstalledError, whole_number
from solver._text.output import quoted

# A number, or a name such as "ms40000".
Seed = int | str
LAST_SEED = 10**20 - 1
# From here on the shuffle uses the Mersenne Twister.
FIRST_TWISTED_SEED = 32000
LAST_MS_NUMBER = 2**33 - 1
_MS_NAME = "(?i)#?ms0*([1-9][0-9]*|0)"
_DECK_BY_RANK = bytes(range(len(DECK)))
_DECK_BY_SUIT = bytes(DECK.index(Card(rank, suit)) for suit in "cshd" for rank in RANKS)
UNSHUFFLED = _DECK_BY_RANK + _DECK_BY_SUIT
# A fresh game's seed is short enough to pass on by word of mouth.
MOST_RANDOM_SEED = 9_999_999


def checked_seed(seed: object) -> int:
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


def checked_name(seed: int | str) -> int | str:
    """A seed, or a name such as "ms40000". Where both stand for one deal, the seed."""
    if type(seed) is int and 0 <= seed <= LAST_SEED:
        return seed
    named = re.fullmatch(_MS_NAME, seed.strip()) if isinstance(seed, str) else None
    if not named:
        return checked_seed(seed)
    if not 1 <= int(named[1][:20]) <= LAST_MS_NUMBER:
        raise InputError(f"{quoted(seed)} is out of range: these numbers run from ms1 to ms{LAST_MS_NUMBER}")
    return int(named[1]) if int(named[1]) < FIRST_TWISTED_SEED else f"ms{int(named[1])}"


def _choices(seed: int | str) -> Iterator[int]:
    """The card that each of the last 51 changes places with, from the end of the deck."""
    sizes = range(len(DECK), 1, -1)
    if is_twisted(seed):
        # Python promises that `random()` gives the same numbers in every version.
        twister = random.Random(seed)
        yield from (int(twister.random() * size) for size in sizes)
        return
    number = state = int(str(seed).removeprefix("ms"))
    for size in sizes:
        state = (214013 * state + 2531011) % 2**32
        if number >= 2**32:
            yield ((state >> 16) + 1) % size
        else:
            yield (state >> 16 & 0x7FFF | (0x8000 if number >= 2**31 else 0)) % size


def is_twisted(seed: int | str) -> bool:
    return isinstance(seed, int) and seed >= FIRST_TWISTED_SEED


def shuffled(seed: int | str) -> bytes:
    """A seed's cards in dealing order, each as its index in DECK."""
    if isinstance(seed, int):
        try:
            return _ext.pyramid.deal_one(seed, FIRST_TWISTED_SEED, UNSHUFFLED)
        except NotInstalledError:
            pass  # the game itself works without the compiled core
    deck = list(_DECK_BY_SUIT if is_twisted(seed) else _DECK_BY_RANK)
    for last, other in zip(range(len(deck) - 1, 0, -1), _choices(seed), strict=True):
        deck[last], deck[other] = deck[other], deck[last]
    return bytes(reversed(deck))
