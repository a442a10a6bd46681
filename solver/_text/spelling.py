"""Reads cards however people spell them. Deals, moves and Goldmine positions all come through here."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from solver._cards import RANK_LETTERS, RANKS, SUIT_SYMBOLS, SUITS
from solver._errors import ParseError
from solver._text.output import quoted


class Spelled(NamedTuple):
    """A card as it was written: the suit is "" if it was left out."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit


SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANKS = {"0": 10} | {
    spelling: rank
    for rank, name in zip(RANKS, RANK_NAMES, strict=True)
    for spelling in (RANK_LETTERS[rank].lower(), str(rank), f"{rank:02}", name)
}
_SINGLE_CARDS = {
    word + suit: Spelled(rank, suit)
    for word, rank in _RANKS.items()
    for suit in ("", *SUITS)
    if len(word) < 3 or not suit
}
_RANK = "1[0-3]|0[1-9]|[0-9atjqk]"
_RANK_FIRST = re.compile(f"({_RANK})([{SUITS}])")
_SUIT_FIRST = re.compile(f"([{SUITS}])({_RANK})")
_RANKS_RUN = re.compile("[0-9atjqk]+")

_SYMBOLS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()} | dict(zip("♧♢♡♤❤", "cdhsh", strict=True))
_SYMBOL = "".join(_SYMBOLS)
_TO_SUIT_LETTERS = str.maketrans(_SYMBOLS)
# Unicode's playing cards have a knight between the jack and the queen.
_CARD_CHARACTERS = {
    0x1F0A0 + 16 * row + rank + (rank > 11): f" {RANK_LETTERS[rank]}{suit} "
    for row, suit in enumerate("shdc")
    for rank in RANKS
}
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_LOOK_ALIKES = dict.fromkeys(map(ord, "‘’“”„«»"), "'") | dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
_PLAIN = _CARD_CHARACTERS | _INVISIBLE | _LOOK_ALIKES
_SUIT_IN_WORDS = re.compile(
    rf"\b({'|'.join(RANK_NAMES)}|{_RANK})[ _-](?:of[ _-])?(club|diamond|heart|spade)s?\b", re.IGNORECASE
)
_DETACHED_SYMBOL = re.compile(rf"(?<=\w) ([{_SYMBOL}])(?!\w)")
_STEP_NUMBER = re.compile(
    r"(?<!\S)(?<!row )(?<!card )(?<!column )(?<!\(waste )([0-9]{1,4})[.)](?=\s+\S)", re.IGNORECASE
)
_WORD = re.compile(r"""[^\s,;:|/\\.+&=_*·•()\[\]{}<>"'`-]+""")


def plain(text: str) -> str:
    """The text without typographic variants: wide letters, curly quotes, emoji selectors and the like."""
    if not text.isascii():
        text = _DETACHED_SYMBOL.sub(r"\1", unicodedata.normalize("NFKC", text).translate(_PLAIN))
    if any(suit in text.lower() for suit in ("club", "diamond", "heart", "spade")):
        text = _SUIT_IN_WORDS.sub(lambda found: RANK_LETTERS[_RANKS[found[1].lower()]] + found[2][0].lower(), text)
    return text


def words_of(text: str) -> list[str]:
    """Splits plain text at every usual separator, bracket and quote."""
    return _WORD.findall(text)


def without_numbering(text: str) -> str:
    """A list of moves without its comments, and without step numbers that count up: "1." or "1)", then 2, and so on."""
    text = re.sub("#.*", "", text)
    numbers = [int(number) for number in _STEP_NUMBER.findall(text)]
    starts_numbered = numbers and _STEP_NUMBER.match(text.lstrip())
    counts_up = starts_numbered and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return _STEP_NUMBER.sub(" ", text) if counts_up else text


@lru_cache(maxsize=1024)
def cards_in(word: str) -> list[Spelled] | None:
    """The card that a word spells, or the cards if they are run together. None if it spells something else."""
    word = word.lower().translate(_TO_SUIT_LETTERS)
    if word in _SINGLE_CARDS:
        return [_SINGLE_CARDS[word]]
    if not _RANK_FIRST.sub("", word):
        return [Spelled(_RANKS[rank], suit) for rank, suit in _RANK_FIRST.findall(word)]
    if not _SUIT_FIRST.sub("", word):
        return [Spelled(_RANKS[rank], suit) for suit, rank in _SUIT_FIRST.findall(word)]
    if _RANKS_RUN.fullmatch(word):
        return [Spelled(rank, "") for rank in _ranks_run_together(word)]
    return None


def split_card(text: str) -> Spelled | None:
    """The card of a text that gives its rank and its suit as two words, in either order: "13,Hearts" or "d 13"."""
    words = [word.lower().translate(_TO_SUIT_LETTERS) for word in words_of(text)] if len(text) < 40 else []
    if len(words) != 2:
        return None
    for rank, suit in (words, words[::-1]):
        if rank in _RANKS and re.fullmatch("[cdhs]|(?:club|diamond|heart|spade)s?", suit):
            return Spelled(_RANKS[rank], suit[0])
    return None


def first_misspelling(word: str) -> tuple[int, str]:
    """For cards run together: how many can be read, and the text from the first that cannot."""
    rest = word.lower().translate(_TO_SUIT_LETTERS)
    read = start = 0
    while found := _RANK_FIRST.match(rest, start):
        read, start = read + 1, found.end()
    return (read, word[start:]) if read > 1 else (0, word)


def _ranks_run_together(word: str) -> list[int]:
    """ "10" is a ten, or an ace and a ten. A reading is out if the deck has too few cards for it."""
    tens = [_RANKS[rank] for rank in re.findall("10|." if re.search("[ajqk]", word) else "1[0-3]|.", word)]
    singles = [_RANKS[rank] for rank in word]
    if tens == singles or "a" in word or max(Counter(singles).values()) > len(SUITS):
        return tens
    if max(Counter(tens).values()) > len(SUITS) or len(singles) == len(RANKS) * len(SUITS):
        return singles
    one, other = (quoted(" ".join(RANK_LETTERS[rank] for rank in reading)) for reading in (tens, singles))
    raise ParseError(f"{quoted(word)} has two readings, {one} and {other}: put spaces between the ranks")


def read_cards(text: str, what: str) -> list[Spelled]:
    """Every card in a text that should hold nothing else."""
    cards: list[Spelled] = []
    for word in words_of(plain(text)):
        found = cards_in(word)
        if found is None:
            raise ParseError(f"{what}: cannot read {quoted(word)} as a card (card {len(cards) + 1})")
        cards += found
    return cards


def read_card(text: str) -> Spelled:
    cards = read_cards(text, "a card") if isinstance(text, str) else []
    if len(cards) != 1:
        raise ParseError(f"{quoted(text)} is not one card, such as Td")
    if not cards[0].suit:
        raise ParseError(f"the card {quoted(text)} needs its suit")
    return cards[0]


def read_rank(text: str) -> int:
    """For one rank, perhaps in the plural: "4", "Q" or "sixes"."""
    word = plain(text).strip().lower()
    for spelling in (word, word.removesuffix("es"), word.removesuffix("s") if len(word) > 3 else word):
        if len(spelling) <= 5 and len(cards := cards_in(spelling) or []) == 1 and not cards[0].suit and spelling != "0":
            return cards[0].rank
    raise ParseError(f"cannot read {quoted(text)} as a rank: the ranks are A, 2 to 10, J, Q and K")


class Mention(NamedTuple):
    """A card, and any `place` that was written after it in brackets."""

    card: Spelled
    place: str | None


def read_correction(text: str, *examples: str) -> tuple[Mention, Mention]:
    """The card that was typed, and the card that it should have been."""
    mention = r"([^\s()]{1,20}?) ?(?:\( ?([^()]{0,40}?) ?\))?"
    found = re.fullmatch(rf"{mention}(?: (?:to|is|was|with) | ?(?:->|=) ?|,? ){mention}", " ".join(plain(text).split()))
    cards = [cards_in(word) or [] for word in found.groups()[::2]] if found else []
    if not found or list(map(len, cards)) != [1, 1]:
        shown = " or ".join(f"'fix {example}'" for example in examples)
        raise ParseError(f"name the card as it was typed and then as it really is, such as {shown}")
    wrong, right = (
        Mention(card, place and place.lower()) for (card,), place in zip(cards, found.groups()[1::2], strict=True)
    )
    return wrong, right
