"""Playing cards, and how this package writes them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from solver._errors import InputError, whole_number
from solver._text.output import listed, quoted

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_LETTERS = dict(zip(RANKS, "A23456789TJQK", strict=True))
SUITS = "cdhs"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
RED_SUITS = "dh"


class _RankAndSuit(NamedTuple):
    rank: int
    suit: str


class Card(_RankAndSuit):
    """A card: `rank` is 1 (ace) to 13 (king), and `suit` is one of "cdhs". `str(card)` is "Td", say."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: str) -> "Card":
        if not isinstance(suit, str) or suit not in SUIT_SYMBOLS:
            raise InputError(f"a card's suit must be {listed(map(repr, SUITS), 'or')}, not {quoted(suit)}")
        return super().__new__(cls, whole_number(rank, "a card's rank", ACE, KING), suit)

    @classmethod
    def _make(cls, values: Iterable[Any]) -> "Card":  # type: ignore[override]
        # `_replace` comes through here, and would pass the checks by.
        return cls(*values)

    @staticmethod
    def parse(text: str) -> "Card":
        """The card that a text names, in any usual spelling: "Td", "10♦" or "ten of diamonds"."""
        from solver._text.spelling import read_card

        return Card(*read_card(text))

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit


DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)


def printed_rank(rank: int) -> str:
    """The rank as a real card shows it."""
    return "10" if rank == 10 else RANK_LETTERS[rank]


def printed_card(card: Card) -> str:
    return printed_rank(card.rank) + SUIT_SYMBOLS[card.suit]
