"""The words of one entry as places: cards, gaps and unseen cards. All the words of an entry are spelt in one way."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solver._cards import DECK, KING, RANKS, SUITS, Card
from solver._errors import ParseError
from solver._text.output import quoted
from solver._text.spelling import Spelled, first_misspelling
from solver.pyramid._game.deck import is_a_deck_of_numbers
from solver.pyramid._game.layout import STOCK_SIZE
from solver.pyramid._reading.lines import GAP, UNSEEN, cards_of_a_deal

_ONE_CHARACTER = {"1": "a", "0": "t", "10": "t", "x": "t"}
# What a word spells, or None if it is no cards.
_Spelling = Callable[[str], list[Spelled] | None]


class Place(NamedTuple):
    """With no card, it is a gap or else unseen."""

    card: Spelled | None
    line: int
    is_unseen: bool = False

    @property
    def is_gap(self) -> bool:
        return not (self.card or self.is_unseen)


def could_be_cards(words: Sequence[str]) -> bool:
    """Whether numbers may as well be a pile of cards as seeds: a run of seeds counts up, and has few repeats."""
    if len(words) < STOCK_SIZE or not all(word.isdecimal() and len(word) <= 2 for word in words):
        return False
    numbers = list(map(int, words))
    are_ranks = max(numbers) <= KING and len(set(numbers)) >= len(RANKS) - 2
    return are_ranks or (
        max(numbers) <= len(DECK) and len(set(numbers)) >= len(numbers) - 2 and numbers != sorted(numbers)
    )


def one_character_ranks(text: str) -> str | None:
    """If the text is a whole deck's ranks run together, the pattern of one: "10" may be a ten, or an ace and a ten."""
    if not re.fullmatch("(?i)[0-9atxjqk]{52,56}", text):
        return None
    for pattern in (".", "10|."):
        ranks = Counter(_ONE_CHARACTER.get(each, each) for each in re.findall(pattern, text.lower()))
        if list(ranks.values()) == [len(SUITS)] * len(RANKS):
            return pattern
    return None


def _numbered(numbers: list[int], way: str | None) -> _Spelling:
    if not way:
        raise ParseError(
            "these are 52 card numbers, and programs differ on which number is which card: say which with --numbers "
            "by-suit or --numbers by-rank; or if they are seeds, put the heading 'seed' above them, one to a line"
        )

    def card(word: str) -> list[Spelled]:
        number = int(word) - min(numbers)
        rank, suit = divmod(number, len(SUITS)) if way == "by-rank" else divmod(number, len(RANKS))[::-1]
        return [Spelled(rank + 1, SUITS[suit])]

    return card


def spelling_of(words: Sequence[str], numbers: str | None) -> _Spelling:
    if len(words) >= STOCK_SIZE and all(word.isdecimal() and len(word) <= 2 for word in words):
        values = list(map(int, words))
        if is_a_deck_of_numbers(values):
            return _numbered(values, numbers)
        if numbers or max(values) > KING:
            raise ParseError("these numbers are no deck: for --numbers, one has each of 0 to 51, or of 1 to 52, once")
    if pattern := one_character_ranks("".join(words)):
        return lambda word: [card for each in re.findall(pattern, word) for card in cards_of_a_deal(each) or ()]
    return cards_of_a_deal


def _spelt(word: str, line: int, spelling: _Spelling) -> list[Spelled] | None:
    try:
        return spelling(word)
    except ParseError as error:
        raise ParseError(f"line {line}: {error}") from None


def places_in(words: Sequence[str], line: int, spelling: _Spelling, before: int) -> list[Place]:
    """`before` counts the entry's earlier places, for a message."""
    places: list[Place] = []
    for word in words:
        if word in (GAP, UNSEEN, "?"):
            places.append(Place(None, line, word != GAP))
        elif cards := _spelt(word, line, spelling):
            places += [Place(card, line) for card in cards]
        else:
            readable, rest = first_misspelling(word)
            advice = "" if places or not word.isalpha() else ". A name needs a colon after it, or a header above it"
            number = before + len(places) + readable + 1
            raise ParseError(f"line {line}, card {number}: cannot read {quoted(rest)} as a card{advice}")
    return places


def with_suits(*piles: Sequence[Place]) -> list[tuple[Card | None, ...]]:
    """Each card without a suit gets the next one that its rank has not had."""
    unused = {rank: iter(SUITS) for rank in RANKS}
    return [
        tuple([card and Card(card.rank, card.suit or next(unused[card.rank])) for card, _, _ in pile]) for pile in piles
    ]
