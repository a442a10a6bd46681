"""Decks of the numbers 0 to 51 or 1 to 52, whole or in piles. They are seeds only where they are labelled so."""

import re
from collections.abc import Iterator, Sequence

from solver._cards import DECK, RANKS, SUITS, Card
from solver._errors import ParseError
from solver.pyramid._game.deck import is_a_deck_of_numbers
from solver.pyramid._game.layout import PYRAMID_SIZE, STOCK_SIZE

NUMBERED_DECK = (
    "these are 52 card numbers, and programs differ on which number is which card: say which with --numbers by-suit or "
    "--numbers by-rank; or if they are seeds, put the heading 'seed' above them"
)
NO_NUMBERED_DECK = "with --numbers, a deck is each of 0 to 51, or of 1 to 52, once"
_A_PILE = "these numbers have two readings, seeds and part of a deck: put the heading 'seed' above seeds"
_ROW = re.compile(
    r"""(?P<label>\W*(?:pyramid|tableau|board|stock|talon|deck|draw|row)[^:=]{0,30}[:=])?
    (?P<numbers>[\s,;|()\[\]"']*+(?:[0-9]{1,2}+(?:[\s,;|()\[\]"']++|$))*+)""",
    re.IGNORECASE | re.VERBOSE,
)
Numbered = tuple[int, str]


def is_numbered_deck(words: Sequence[str]) -> bool:
    are_numbers = len(words) == len(DECK) and all(re.fullmatch("[0-9]{1,2}", word) for word in words)
    return are_numbers and is_a_deck_of_numbers(list(map(int, words)))


def numbers_on(text: str) -> list[int] | None:
    """For a line that could be a row or a pile of such a deck."""
    row = _ROW.fullmatch(text) if len(text) < 10 * len(DECK) else None
    numbers = list(map(int, re.findall("[0-9]+", row["numbers"]))) if row else None
    return numbers if numbers is not None and max(numbers, default=0) <= len(DECK) else None


def is_a_pile(numbers: Sequence[int]) -> bool:
    """A run of seeds counts up, and a shuffled pile does not."""
    return STOCK_SIZE <= len(numbers) == len(set(numbers)) and list(numbers) != sorted(numbers)


def as_cards(rows: Sequence[str], way: str | None) -> list[str] | None:
    """The rows with a card for each number, if they make up a deck. Without a `way`, that raises ParseError."""
    found = list(map(numbers_on, rows))
    numbers = [number for row in found for number in row or ()]
    if None in found or not is_a_deck_of_numbers(numbers):
        return None
    if not way:
        raise ParseError(NUMBERED_DECK)

    def card(number: re.Match[str]) -> str:
        place = int(number[0]) - min(numbers)
        rank, suit = divmod(place, len(SUITS)) if way == "by-rank" else divmod(place, len(RANKS))[::-1]
        return str(Card(rank + 1, SUITS[suit]))

    parts = (row.groups("") for row in map(_ROW.fullmatch, rows) if row)
    return [label + re.sub("[0-9]+", card, numbers) for label, numbers in parts]


class NumberLines:
    """Holds lines of small numbers until it is plain whether they make up a deck. It gives lines, or their fault."""

    def __init__(self, way: str | None) -> None:
        self._way = way
        self._lines: list[Numbered] = []
        self._numbers: list[int] = []
        self._has_rows = False
        # How many of the lines a pause has had answered as seeds.
        self._given = 0

    @property
    def is_open(self) -> bool:
        return bool(self._lines)

    def feed(self, number: int, text: str) -> Iterator[Numbered | tuple[int, ParseError]]:
        numbers = numbers_on(text)
        if numbers is None or not set(numbers).isdisjoint(self._numbers) or len(self._lines) > 3 * len(DECK):
            yield from self.finish()
        if numbers is None or len(set(numbers)) < len(numbers) or not (numbers or self._lines):
            yield from self.finish()
            yield number, text
            return
        self._lines.append((number, text))
        self._numbers += numbers
        self._has_rows |= len(numbers) > 1
        if len(self._numbers) >= len(DECK):
            yield from self.finish()

    def pause(self) -> Iterator[Numbered]:
        if not (self._way or (self._has_rows and len(self._numbers) >= STOCK_SIZE)):
            lines, self._given = self._lines[self._given :], len(self._lines)
            yield from lines

    def finish(self) -> Iterator[Numbered | tuple[int, ParseError]]:
        lines, numbers, has_rows, given = self._lines, self._numbers, self._has_rows, self._given
        self._lines, self._numbers, self._has_rows, self._given = [], [], False, 0
        is_in_doubt = is_a_pile(numbers) and (has_rows or len(numbers) in (STOCK_SIZE, PYRAMID_SIZE, len(DECK)))
        if not (is_in_doubt or (self._way and len(numbers) == len(DECK))):
            yield from lines[given:]
            return
        try:
            rows = as_cards([text for _, text in lines], self._way)
            if rows is None:
                raise ParseError(NO_NUMBERED_DECK if self._way else _A_PILE)
            yield from zip((number for number, _ in lines), rows, strict=True)
        except ParseError as error:
            yield lines[0][0], ParseError(f"{error}{'. Ignore the answers given for them' * bool(given)}")
