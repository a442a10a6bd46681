"""Checks that cards make one whole deck, and says what is wrong if they do not."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Protocol

from solver._cards import DECK, RANK_LETTERS, RANKS, SUITS
from solver._text.wording import counted, listed
from solver.pyramid._game.layout import PYRAMID_SIZE, STOCK_SIZE

_MOST_NAMED = 8


class Face(Protocol):
    """A Card, or one whose suit was left out and is ""."""

    @property
    def rank(self) -> int: ...
    @property
    def suit(self) -> str: ...


def repeat_fault(cards: Sequence[Face], place: Callable[[int], str]) -> str | None:
    places: dict[Face, list[int]] = {}
    for index, card in enumerate(cards):
        same = places.setdefault(card, [])
        same.append(index)
        if card.suit and len(same) == 2:
            return f"{card} appears twice, as {place(same[0])} and as {place(index)}"
        if len(same) > len(SUITS):
            return f"{card} appears five times, as {listed(map(place, same))}"
    return None


def _missing(cards: Sequence[Face]) -> list[str]:
    if any(card.suit for card in cards):
        return [str(card) for card in DECK if card not in cards]
    counts = Counter(card.rank for card in cards)
    return [RANK_LETTERS[rank] for rank in RANKS for _ in range(len(SUITS) - counts[rank])]


def suit_fault(cards: Sequence[Face], place: Callable[[int], str]) -> str | None:
    for index, card in enumerate(cards):
        if bool(card.suit) != bool(cards[0].suit):
            bare = 0 if card.suit else index
            return f"{cards[bare]} ({place(bare)}) has no suit: give every card its suit, or none"
    return None


def deck_fault(cards: Sequence[Face], place: Callable[[int], str]) -> str | None:
    """`place` names a card's place from its index."""
    if fault := suit_fault(cards, place):
        return fault
    faults = []
    if len(cards) == PYRAMID_SIZE:
        faults.append(f"the stock is missing: these {PYRAMID_SIZE} cards make a pyramid, and {STOCK_SIZE} must follow")
    elif len(cards) != len(DECK):
        faults.append(f"a deal has {len(DECK)} cards, and this has {counted(len(cards), 'card')}")
    if surplus := repeat_fault(cards, place):
        faults.append(surplus)
    if faults and 0 < len(missing := _missing(cards)) <= _MOST_NAMED:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return "; ".join(faults) or None
