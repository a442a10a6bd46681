"""What one line of free text is: labels, a row of places, or a title."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.output import quoted
from solver._text.spelling import Spelled, cards_in, plain, split_card, words_of
from solver.pyramid._game.fields import FIELDS, plain_key
from solver.pyramid._game.rules import OPTIONS, PRESETS

GAP, UNSEEN = ".", "??"
DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d")
_GAP = re.compile(r"""(?<![^\s,;|/\[('":])(?:[._·]{1,2}|--|\*)(?![^\s,;|/\])'"])|(?<![\w*])\*\*(?![\w*])""")
_CARD_NUMBERS = frozenset(map(str, range(len(DECK) + 1)))
_ROW_END = re.compile(r"[/|;\]]")

_SPELLINGS = {
    "layout": "layout",
    "pyramid": "pyramid|tableau",
    "row": r"row ?\d\d?",
    "stock": r"stock(?: ?pile)?|talon|draw ?pile|draw(?=: *\S+ \S)|deck",
    "waste": r"waste \d(?=:|,? \(?top)|(?:waste|discards?)(?: ?pile)?",
    "cell": "cell",
    "gone": "gone|removed",
    "rules": "rules|preset|variant",
    "recycles_left": "(?:recycles|redeals)[ _]left",
    "recycles_used": "(?:recycles|redeals)[ _]used",
    "cards_left": "cards[ _]left",
}
_NAME = "|".join(f"(?P<{kind}>{spelling})" for kind, spelling in _SPELLINGS.items())
# A label has a colon. At the start of a line it may also stand alone, or have a cell of a spreadsheet to itself.
_LABEL = re.compile(
    rf"""(?P<start>^[\s"',;]*)?\b(?:{_NAME})\b(?:,? \(?top (?P<top>first|last)\)?)?"""
    r"""(?:"? ?:|(?(start)"?(?: ?=|[,;\t]|$)|(?!)))""",
    re.IGNORECASE,
)
PILES = ("stock", "waste", "cell", "gone")


class Label(NamedTuple):
    """`kind` is a key of _SPELLINGS, and `number` that of a row or a waste. `top_last` is None where it is not said."""

    kind: str
    number: int | None = None
    top_last: bool | None = None

    @property
    def name(self) -> str:
        return self.kind.replace("_", " ") if self.number is None else f"{self.kind} {self.number}"


def labelled_parts(text: str) -> Iterator[tuple[Label | None, str]]:
    """Each label of a plain line with the text after it, and with None any text before the first."""
    label, start = None, 0
    for found in _LABEL.finditer(text):
        if label or found.start():
            yield label, text[start : found.start()]
        kind = next(kind for kind in _SPELLINGS if found[kind])
        number, top = re.search(r"\d+", found[kind]), found["top"]
        label, start = Label(kind, number and int(number[0]), top and top.lower() == "last"), found.end()  # type: ignore[arg-type]
    yield label, text[start:]


def says_empty(text: str) -> bool:
    return text.strip(' \t.,;"').lower() in ("empty", "none")


def first_label(text: str) -> Label | None:
    return next(labelled_parts(text))[0]


def place_words(text: str) -> list[str]:
    """The words of a plain text, with GAP for each gap."""
    first, *others = map(words_of, _GAP.split(text))
    return first + [word for words in others for word in (GAP, *words)]


def rows_in(text: str) -> list[list[str]]:
    """The words of each row on a line. Signs such as "/" end rows, unless they stand between all the cards."""
    if card := split_card(text):
        return [[str(card)]]
    rows = [words for words in map(place_words, _ROW_END.split(text)) if words]
    return rows if any(row[1:] for row in rows) or not rows else [[word for (word,) in rows]]


def cards_of_a_deal(word: str) -> list[Spelled] | None:
    """As `cards_in`. Some apps write a ten as X; but XX may be a card that lies face down, and Xq is a slip."""
    return cards_in(word if re.fullmatch("(?i)xx+|x[ajqk]", word) else word.lower().replace("x", "t"))


@lru_cache(maxsize=1024)
def _suits_in(word: str) -> list[str] | None:
    """The suit of each place in a word, "" where it has none. None for a word that is no places."""
    try:
        cards = cards_of_a_deal(word)
    except ParseError:
        return [""] * len(word)
    return [""] if word in (GAP, UNSEEN) else cards and [card.suit for card in cards]  # type: ignore[return-value]


def _count_in(word: str) -> int:
    """A word that cannot be read stands in one card's place. Ranks that are run together count as the fewest."""
    suits = _suits_in(word)
    if not suits or word in _CARD_NUMBERS or word == UNSEEN:
        return 1
    return len(suits) if suits[0] else min(len(suits), len(word.replace("10", "t")))


def count_places(text: str) -> int:
    words = [word for row in rows_in(text) for word in row]
    return sum(map(_count_in, words))


def is_title(text: str) -> bool:
    """Whether a plain line is words, rather than cards with a slip in them."""
    if split_card(text):
        return False
    words = {word: _suits_in(word) for word in place_words(text)}
    has_a_word = any(
        suits is None and re.search(r"[^\W\d]{3}", word) and len(word) < 40 for word, suits in words.items()
    )
    suited = sum(bool(suit) for suits in words.values() for suit in suits or ())
    return (has_a_word and suited < 3) or bool(DATE.fullmatch(text))


_OPTION_WORDS = {*OPTIONS, "cell", "recycles", "redeals", "recycles_left", "redeals_left"}
_OWN_WORDS = {
    *_OPTION_WORDS,
    *map(plain_key, PRESETS),
    *(name for name, field in FIELDS.items() if field.role in ("claim", "question")),
    *("rules", "preset", "variant", "stock", "waste", "gone", "cards_left", "recycles_used", "redeals_used"),
    *("top_last", "stock_top_last", "reversed", "diagonals"),
}


def is_own_word(text: str) -> bool:
    """Such as "Shortest", "par" or "draw 3". To take one for a mere name would answer another game than was meant."""
    key = plain_key(plain(text[:100]))
    return key in _OWN_WORDS or key.strip("_0123456789") in _OPTION_WORDS


def own_word_fault(text: str) -> str:
    return (
        f"{quoted(text)} has a word of ours, which means nothing in a name, a title or a comment. Write rules as in "
        "'Rules: basic cells=1', an order as in 'Stock, top last:', and a claim in a column or a key; or else reword it"
    )
