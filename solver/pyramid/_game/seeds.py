"""PySolFC's game numbers, and the deal that each stands for."""

import random

from solver._cards import DECK, RANKS, Card
from solver._errors import InputError, whole_number
from solver._text.wording import quoted

LAST_SEED = 10**20 - 1
# From here on the shuffle uses the Mersenne Twister.
FIRST_TWISTED_SEED = 32000
_DECK_BY_SUIT = tuple(Card(rank, suit) for suit in "cshd" for rank in RANKS)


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
