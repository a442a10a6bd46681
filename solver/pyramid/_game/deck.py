"""A whole deck: as 52 bytes, which is quicker than 52 Cards, and what is wrong with cards that do not make one.

A card's code is its index in DECK.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from solver._cards import DECK, RANK_LETTERS, RANKS, SUITS, Card
from solver._text.output import counted, listed

CODES = {card: code for code, card in enumerate(DECK)}
_DECK_SIZE = len(DECK)
_EVERY_CODE = bytes(range(_DECK_SIZE))
_UNUSED = 128


def _table(values: Iterable[int]) -> bytes:
    return bytes(values).ljust(256)


def _codes_of(values: dict[str, int]) -> bytes:
    """A pair of these adds up without a carry, and gives a code only if both characters are known."""
    return bytes(values.get(chr(byte), _UNUSED - 1) for byte in range(256))


TO_RANKS = _table(card.rank for card in DECK)
_TO_RANK_LETTERS, _TO_SUIT_LETTERS = (_table(ord(str(card)[place]) for card in DECK) for place in (0, 1))
_FROM_RANKS = _codes_of(
    {each: CODES[Card(rank, SUITS[0])] for rank, letter in RANK_LETTERS.items() for each in (letter, letter.lower())}
)
_FROM_SUITS = _codes_of({each: place for place, suit in enumerate(SUITS) for each in (suit, suit.upper())})
_SPACES = b" " * (len(DECK) - 1)
TEXT_LENGTH = 3 * len(DECK) - 1


def as_codes(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


def as_text(codes: bytes) -> str:
    text = bytearray(b" ") * TEXT_LENGTH
    text[0::3], text[1::3] = codes.translate(_TO_RANK_LETTERS), codes.translate(_TO_SUIT_LETTERS)
    return text.decode()


def from_plain_text(text: str) -> bytes | None:
    """The codes of 52 cards such as Td or 10D, with spaces or commas between. None for any other text."""
    if not text.isascii() or not TEXT_LENGTH <= len(text) < 2 * TEXT_LENGTH:
        return None
    if len(text) != TEXT_LENGTH or "," in text:
        text = " ".join(text.replace(",", " ").replace("10", "T").split())
    # The reverse of `as_text`, in either case.
    data = text.encode()
    if len(data) != TEXT_LENGTH or data[2::3] != _SPACES:
        return None
    total = int.from_bytes(data[0::3].translate(_FROM_RANKS)) + int.from_bytes(data[1::3].translate(_FROM_SUITS))
    codes = total.to_bytes(_DECK_SIZE)
    return None if _EVERY_CODE.translate(None, codes) else codes


def is_a_deck_of_ranks(ranks: Iterable[object]) -> bool:
    """Whether there are four each of 13 values, whatever those are."""
    return list(Counter(ranks).values()) == [len(SUITS)] * len(RANKS)


def is_a_deck_of_numbers(numbers: Sequence[int]) -> bool:
    """Whether they are each of 0 to 51, or of 1 to 52, once."""
    return len(numbers) == len(DECK) == len(set(numbers)) > max(numbers) - min(numbers) and min(numbers) <= 1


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
    if len(cards) != len(DECK):
        faults.append(f"a deal has {len(DECK)} cards, and this has {counted(len(cards), 'card')}")
    if surplus := repeat_fault(cards, place):
        faults.append(surplus)
    if faults and 0 < len(missing := _missing(cards)) <= _MOST_NAMED:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    return "; ".join(faults) or None
